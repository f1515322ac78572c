ALTER TABLE refunds ADD COLUMN reason text NOT NULL DEFAULT 'unspecified';
