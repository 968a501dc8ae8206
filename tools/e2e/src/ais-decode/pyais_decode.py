"""Prints each message of an NMEA log as pyais decodes it, one JSON object a line."""
import json
import sys

from pyais.stream import FileReaderStream

for sentence in FileReaderStream(sys.argv[1]):
    print(json.dumps(sentence.decode().asdict(enum_as_int=True), default=bytes.hex))
