"""Usage: zeep_client.py WSDL_URL API_KEY TRAIN. Prints what it learned as JSON."""

import json
import sys
from datetime import datetime, timezone

from zeep import Client
from zeep.exceptions import Fault
from zeep.wsa import WsAddressingPlugin
from zeep.wsse.username import UsernameToken

wsdl, key, train = sys.argv[1:]
service = Client(wsdl, wsse=UsernameToken("zeep", key), plugins=[WsAddressingPlugin()]).service
station = {"trainNumber": train, "stationCode": "KÄP", "stationName": "Käpylä & <Co>"}

arrival = service.NotifyArrival(**station, actualTime=datetime(2024, 9, 30, 20, 40, tzinfo=timezone.utc))
# A naive datetime goes out without a zone.
departure = service.NotifyDeparture(
    **station,
    scheduledTime=datetime(2024, 9, 30, 22, 49),
    actualTime=datetime(2024, 9, 30, 22, 51, 0, 123456),
    platform=None,
)
status = service.GetTrainStatus(trainNumber=train)

try:
    service.GetTrainStatus(trainNumber="no such train")
except Fault as fault:
    fault_code = fault.detail.findtext(".//{urn:trimodal:train-info:v1}code")

print(json.dumps({
    "confirmations": [arrival.confirmationId, departure.confirmationId],
    "status": status.status,
    "stationName": status.stationName,
    "actualTimeSeconds": int(status.actualTime.timestamp()),
    "delayMinutes": status.delayMinutes,
    "faultCode": fault_code,
}))
