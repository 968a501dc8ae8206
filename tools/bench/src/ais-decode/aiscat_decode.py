"""Writes an NMEA log as JSON lines in aiscat's fastest way: its own JSON bytes, one write for each block."""
import sys

import aiscat

decoder = aiscat.Decoder(format="json")
with open(sys.argv[1], "rb") as log:
    while block := log.read(65536):
        if decoder.feed(block):
            sys.stdout.buffer.write(b"\n".join(iter(decoder.next, None)) + b"\n")
