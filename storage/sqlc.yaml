version: "2"
sql:
  - engine: postgresql
    schema: ../migrations
    queries: queries
    gen:
      go:
        package: db
        out: db
        sql_package: pgx/v5
        omit_unused_structs: true
        initialisms: [id, usd, guid]
        overrides:
          - {db_type: pg_catalog.int4, go_type: int}
          - {db_type: integer, go_type: int}
          - {db_type: timestamptz, go_type: time.Time}
          - {db_type: timestamptz, nullable: true, go_type: github.com/jackc/pgx/v5/pgtype/zeronull.Timestamptz}
          - {db_type: pg_catalog.int8, nullable: true, go_type: github.com/jackc/pgx/v5/pgtype/zeronull.Int8}
