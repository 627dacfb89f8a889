"""Tokens; when each model was trained and put to use; digests of the models' files."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.execute("""
        CREATE TABLE shelfcast.tokens (digest bytea PRIMARY KEY, name text NOT NULL, scopes text[] NOT NULL,
            stores text[], created timestamptz NOT NULL DEFAULT now(), revoked timestamptz);
        CREATE UNIQUE INDEX one_token_a_name ON shelfcast.tokens (name) WHERE revoked IS NULL;

        ALTER TABLE shelfcast.models ADD trained_on date, ADD chosen timestamptz, ADD loss float8,
            ADD rival_loss float8, ADD region text NOT NULL DEFAULT '';
        UPDATE shelfcast.models SET trained_on = trained_as_of, chosen = now();
        ALTER TABLE shelfcast.models ALTER trained_on SET NOT NULL;

        ALTER TABLE shelfcast.model_files ADD digest bytea;
        UPDATE shelfcast.model_files SET digest = sha256(content);
        ALTER TABLE shelfcast.model_files ALTER digest SET NOT NULL;
    """)
