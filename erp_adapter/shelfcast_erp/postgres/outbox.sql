-- The outbox: shelfcast writes each draft here, and a job in the ERP makes it a document.
CREATE SCHEMA IF NOT EXISTS shelfcast_feed;

CREATE TABLE shelfcast_feed.outbox (
    -- shelfcast writes these.
    order_id    text PRIMARY KEY,
    version     integer NOT NULL,
    kind        text NOT NULL CHECK (kind IN ('purchase', 'transfer')),
    store       text NOT NULL,
    source      text NOT NULL,
    order_date  date NOT NULL,
    lines       jsonb NOT NULL,  -- sku, quantity, due, unit_cost, reason; none withdraws the draft
    -- The job writes these, in the transaction that changes the document.
    handled     integer NOT NULL DEFAULT 0,  -- the last version that it looked at
    written     integer NOT NULL DEFAULT 0,  -- the last version that it carried out
    refusal     text,                        -- why it could not carry out the handled version
    document    text,                        -- the document's id
    fingerprint text                         -- of the document as the job left it
);
CREATE INDEX ON shelfcast_feed.outbox (order_id) WHERE version > handled;
