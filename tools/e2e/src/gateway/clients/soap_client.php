<?php
// Usage: soap_client.php WSDL_URL API_KEY TRAIN. Prints what it learned as JSON.

[, $wsdl, $key, $train] = $argv;
$service = new SoapClient($wsdl, [
    'login' => 'php',
    'password' => $key,
    'compression' => SOAP_COMPRESSION_ACCEPT | SOAP_COMPRESSION_GZIP | 5,
    'cache_wsdl' => WSDL_CACHE_NONE,
]);
$station = ['trainNumber' => $train, 'stationCode' => 'KÄP', 'stationName' => 'Käpylä & <Co>'];

$arrival = $service->NotifyArrival($station + ['actualTime' => strtotime('2024-09-30T20:40:00Z')]);
$departure = $service->NotifyDeparture($station + [
    'scheduledTime' => '2024-09-30T22:49:00+02:00',
    'actualTime' => '2024-09-30T22:51:00+02:00',
    'platform' => null,
    'messageId' => '',
]);
$status = $service->GetTrainStatus(['trainNumber' => $train]);

try {
    $service->GetTrainStatus(['trainNumber' => 'no such train']);
} catch (SoapFault $fault) {
    $faultCode = $fault->detail->TrainInfoFault->code;
}

echo json_encode([
    'confirmations' => [$arrival->confirmationId, $departure->confirmationId],
    'status' => $status->status,
    'stationName' => $status->stationName,
    'actualTimeSeconds' => strtotime($status->actualTime),
    'delayMinutes' => $status->delayMinutes,
    'faultCode' => $faultCode,
]);
