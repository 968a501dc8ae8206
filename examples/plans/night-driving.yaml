key: night-driving-v1
description: Long drives with what followed them, and a bonus for driving at night.
strategies: [DRIVER]
modules:
  - { key: longDrives, file: long-drives.epl, statement: longDrives }
  - { key: nights, file: night-bonus.mjs }
