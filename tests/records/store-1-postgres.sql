-- The tables that the first release made on PostgreSQL, as `pg_dump --schema-only` gives them.
CREATE TYPE public.stored_event_text AS (
	originator_id text,
	originator_version bigint,
	topic text,
	state bytea
);
CREATE FUNCTION public.es_insert_events_text(events public.stored_event_text[]) RETURNS SETOF bigint
    LANGUAGE plpgsql
    AS $$BEGIN    SET LOCAL lock_timeout = '5s';    NOTIFY "kifu_events";    RETURN QUERY    INSERT INTO "public"."kifu_events" AS t (    originator_id, originator_version, topic, state)    SELECT originator_id, originator_version, topic, state    FROM unnest(events)    RETURNING notification_id;END;$$;
CREATE TABLE public.kifu_disputes (
    game_id text NOT NULL,
    step bigint NOT NULL,
    "position" bigint NOT NULL,
    seat bigint NOT NULL,
    time_ms bigint NOT NULL,
    fact bytea NOT NULL
);
CREATE TABLE public.kifu_events (
    originator_id text NOT NULL,
    originator_version bigint NOT NULL,
    topic text,
    state bytea,
    notification_id bigint NOT NULL
)
WITH (autovacuum_enabled='true', autovacuum_vacuum_threshold='100000000', autovacuum_vacuum_scale_factor='0.5', autovacuum_analyze_threshold='1000', autovacuum_analyze_scale_factor='0.01');
CREATE SEQUENCE public.kifu_events_notification_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.kifu_events_notification_id_seq OWNED BY public.kifu_events.notification_id;
CREATE TABLE public.kifu_keys (
    number bigint NOT NULL,
    public bytea NOT NULL,
    private bytea NOT NULL,
    since_ms bigint NOT NULL,
    endorsement bytea NOT NULL
);
CREATE TABLE public.kifu_players (
    player bytea NOT NULL,
    game_id text NOT NULL
);
CREATE TABLE public.kifu_results (
    game_id text NOT NULL,
    player bytea NOT NULL,
    whole bigint NOT NULL,
    "position" bigint NOT NULL,
    game text NOT NULL,
    name bytea NOT NULL,
    wins bigint NOT NULL,
    kept bigint NOT NULL,
    broken bigint NOT NULL,
    excused bigint NOT NULL
);
CREATE TABLE public.kifu_settings (
    name text NOT NULL,
    value bytea NOT NULL
);
CREATE TABLE public.kifu_tables (
    game_id text NOT NULL,
    "position" bigint NOT NULL,
    game text NOT NULL,
    phase bigint NOT NULL,
    due_ms bigint NOT NULL,
    listing bytea NOT NULL
);
CREATE TABLE public.kifu_tracking (
    application_name text NOT NULL,
    notification_id bigint
)
WITH (autovacuum_enabled='true', autovacuum_vacuum_threshold='100000000', autovacuum_vacuum_scale_factor='0.5', autovacuum_analyze_threshold='1000', autovacuum_analyze_scale_factor='0.01');
CREATE TABLE public.kifu_untallied (
    game_id text NOT NULL,
    steps bigint NOT NULL,
    "position" bigint NOT NULL,
    listing bytea NOT NULL
);
ALTER TABLE ONLY public.kifu_events ALTER COLUMN notification_id SET DEFAULT nextval('public.kifu_events_notification_id_seq'::regclass);
ALTER TABLE ONLY public.kifu_disputes
    ADD CONSTRAINT kifu_disputes_pkey PRIMARY KEY (game_id, step);
ALTER TABLE ONLY public.kifu_events
    ADD CONSTRAINT kifu_events_pkey PRIMARY KEY (originator_id, originator_version);
ALTER TABLE ONLY public.kifu_keys
    ADD CONSTRAINT kifu_keys_pkey PRIMARY KEY (number);
ALTER TABLE ONLY public.kifu_players
    ADD CONSTRAINT kifu_players_pkey PRIMARY KEY (player, game_id);
ALTER TABLE ONLY public.kifu_results
    ADD CONSTRAINT kifu_results_pkey PRIMARY KEY (game_id, player, whole);
ALTER TABLE ONLY public.kifu_settings
    ADD CONSTRAINT kifu_settings_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.kifu_tables
    ADD CONSTRAINT kifu_tables_pkey PRIMARY KEY (game_id);
ALTER TABLE ONLY public.kifu_tracking
    ADD CONSTRAINT kifu_tracking_pkey PRIMARY KEY (application_name);
ALTER TABLE ONLY public.kifu_untallied
    ADD CONSTRAINT kifu_untallied_pkey PRIMARY KEY (game_id);
CREATE UNIQUE INDEX kifu_events_notification_id_idx ON public.kifu_events USING btree (notification_id);
CREATE INDEX kifu_results_player ON public.kifu_results USING btree (player, "position");
CREATE INDEX kifu_tables_due ON public.kifu_tables USING btree (due_ms) WHERE (due_ms > 0);
CREATE INDEX kifu_tables_newest ON public.kifu_tables USING btree ("position");
CREATE INDEX kifu_tables_phase ON public.kifu_tables USING btree (phase, "position");
