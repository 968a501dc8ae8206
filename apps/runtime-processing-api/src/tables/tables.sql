-- Canonical events. A row is a snapshot or both ends of an interval, so an interval is always found whole.
CREATE TABLE records (
  tenant_key text COLLATE "C" NOT NULL,
  -- The driver's key, or else "v" and the vehicle's.
  owner_key text COLLATE "C" NOT NULL,
  -- A hash of the identity.
  record_id uuid NOT NULL,
  source_family text NOT NULL,
  event_domain text NOT NULL,
  vehicle_key text COLLATE "C",
  -- Copied from a source database, whose next import may delete it.
  imported boolean NOT NULL,
  -- JSON: see events/packing.ts. A version is the revision and the time of arrival.
  origin text COLLATE "C" NOT NULL,
  row_id text NOT NULL,
  opening text COLLATE "C",
  opening_ms bigint,
  opening_version bigint[],
  closing text COLLATE "C",
  closing_ms bigint,
  closing_version bigint[],
  first_ms bigint GENERATED ALWAYS AS (least(opening_ms, closing_ms)) STORED,
  last_ms bigint GENERATED ALWAYS AS (greatest(opening_ms, closing_ms)) STORED,
  -- All others are found by their start alone, which lies at most a day before any time that they touch.
  is_long boolean GENERATED ALWAYS AS (coalesce(abs(closing_ms - opening_ms) > 86400000, false)) STORED,
  PRIMARY KEY (tenant_key, owner_key, record_id)
);
CREATE INDEX records_by_owner ON records (tenant_key, owner_key, is_long, first_ms);
CREATE INDEX records_by_vehicle ON records (tenant_key, vehicle_key, is_long, first_ms) WHERE vehicle_key IS NOT NULL;

-- The drivers and vehicles that records name. A vehicle that has records of no driver is a 'vehicleOnly' as well.
CREATE TABLE subjects (
  tenant_key text NOT NULL,
  subject_type text NOT NULL,
  subject_key text COLLATE "C" NOT NULL,
  source_family text NOT NULL,
  PRIMARY KEY (tenant_key, subject_type, subject_key, source_family)
);

CREATE TABLE vehicle_aliases (
  tenant_key text NOT NULL,
  alias text NOT NULL,
  vehicle_key text COLLATE "C" NOT NULL,
  seen_ms bigint NOT NULL,
  PRIMARY KEY (tenant_key, alias)
);
CREATE INDEX aliases_by_vehicle ON vehicle_aliases (tenant_key, vehicle_key);

CREATE TABLE files (
  tenant_key text NOT NULL,
  -- The content's SHA-256.
  file_id text NOT NULL,
  file_name text NOT NULL,
  kind text NOT NULL,
  -- The card's holder, or the unit's vehicle.
  owner_key text COLLATE "C",
  summary json NOT NULL,
  uploaded_at timestamptz NOT NULL DEFAULT now(),
  imported_at timestamptz,
  content bytea NOT NULL,
  PRIMARY KEY (tenant_key, file_id)
);
CREATE INDEX files_by_owner ON files (tenant_key, kind, owner_key);

-- The drivers and vehicles that a file names. A driver who has no row here is left out when the file is read.
CREATE TABLE file_subjects (
  tenant_key text NOT NULL,
  file_id text NOT NULL,
  subject_type text NOT NULL,
  subject_key text COLLATE "C" NOT NULL,
  first_ms bigint,
  last_ms bigint,
  -- A driver's name and card.
  details json,
  PRIMARY KEY (tenant_key, file_id, subject_type, subject_key),
  FOREIGN KEY (tenant_key, file_id) REFERENCES files ON DELETE CASCADE
);
CREATE INDEX file_subjects_by_subject ON file_subjects (tenant_key, subject_type, subject_key);

CREATE TABLE sessions (
  tenant_key text NOT NULL,
  session_id uuid NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  -- False while its files are arriving.
  complete boolean NOT NULL DEFAULT false,
  refused json NOT NULL DEFAULT '[]',
  imported_at timestamptz,
  PRIMARY KEY (tenant_key, session_id)
);

CREATE TABLE session_files (
  tenant_key text NOT NULL,
  session_id uuid NOT NULL,
  file_id text NOT NULL,
  position integer NOT NULL,
  file_name text NOT NULL,
  already_held boolean NOT NULL,
  PRIMARY KEY (tenant_key, session_id, position),
  FOREIGN KEY (tenant_key, session_id) REFERENCES sessions ON DELETE CASCADE ON UPDATE CASCADE,
  FOREIGN KEY (tenant_key, file_id) REFERENCES files ON DELETE CASCADE
);
CREATE INDEX session_files_by_file ON session_files (tenant_key, file_id);

CREATE TABLE executions (
  execution_id uuid PRIMARY KEY,
  tenant_key text NOT NULL,
  -- Names its format in "version".
  job json NOT NULL,
  warnings json NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  expires_at timestamptz NOT NULL
);
CREATE INDEX executions_by_tenant ON executions (tenant_key);

CREATE TABLE execution_partitions (
  execution_id uuid NOT NULL REFERENCES executions ON DELETE CASCADE,
  position integer NOT NULL,
  partition_key text NOT NULL,
  status text NOT NULL DEFAULT 'PENDING',
  attempts integer NOT NULL DEFAULT 0,
  error text,
  -- Its warnings and module results.
  notes json,
  -- Null for an empty partition.
  json text,
  csv text,
  PRIMARY KEY (execution_id, position)
);
CREATE INDEX pending_partitions ON execution_partitions (execution_id) WHERE status = 'PENDING';
