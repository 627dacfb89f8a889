"""The input tables: defined, read and validated once, whatever their source."""
