-- A run in format 3. Never edit it: later versions must open it.
PRAGMA application_id = 1113017170;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE attempts(id INTEGER PRIMARY KEY, model, error, status, kind, cause, warmup, backoff_ns, queue_ns, sent_ns, duration_ns, ttft_ns, message, decision, input_tokens, cached_tokens, cache_write_tokens, cache_write_1h_tokens, output_tokens, reasoning_tokens, output_limit, usage, cost, served_model, reported_cost, quota_left, preferred_model, finish_reason, service_tier, audio_input_tokens, audio_output_tokens);
INSERT INTO "attempts" VALUES(1025,0,'',200,'first','',0,0,0,137559006,2838100171,298720458,'','answered',200,0,0,0,128,0,128,'reported',0.001424,'a',NULL,NULL,0,'length','',0,0);
INSERT INTO "attempts" VALUES(2049,0,'',200,'first','',0,0,0,158050604,2855020944,314556374,'','answered',200,0,0,0,128,0,128,'reported',0.001424,'a',NULL,NULL,0,'length','',0,0);
CREATE TABLE events(at_ns, event, model, detail, alert_rule, alert_value);
CREATE TABLE meta(key PRIMARY KEY, value);
INSERT INTO "meta" VALUES('id','20270104-120441-334ikg');
INSERT INTO "meta" VALUES('name','Format 3');
INSERT INTO "meta" VALUES('scenario','name = "Format 3"
seed = 1
currency = "USD"

[endpoint]
url = "mock"
api = "openai"
cap_field = "auto"
transport = "auto"
stream_options = true
http2 = false

[[model]]
name = "a"
label = "a"
reasoning = false
price = { input = 2, output = 8, source = "set in the scenario" }

[load]
rate = 10
think = "0s"
speed = 1
from = "0s"
time_unit = "auto"
date_order = "auto"
requests = 2
arrivals = "poisson"
burstiness = 0.5
warmup = "0s"

[prompt]
input_tokens = 200
output_tokens = 128
stream = true
shared_prefix = 0
unique = true

[policy]
preset = "recommended"
deadline = "auto"
max_attempts = 11
timeout.connect = "10s"
timeout.first_token = "60s"
timeout.idle = "30s"
timeout.attempt = "auto"
retry.max_retries = 3
retry.backoff = "exponential"
retry.base = "1s"
retry.jitter = "full"
retry.factor = 2
retry.cap = "30s"
retry.rate_limit_wait = "0s"
retry.budget = 0.2
retry.budget_floor = 30
retry.mid_stream = false
retry.rules = "standard"
breaker.enabled = true
breaker.failures = 5
breaker.open_for = "5s"
breaker.wait = "4s"
breaker.first_probe = "500ms"
breaker.window = "10s"
breaker.min_calls = 20
breaker.probes = 3
breaker.successes = 2
limit.adaptive = false
limit.algorithm = "token_bucket"
limit.burst = 1
limit.tpm_counts = "reserved"
limit.queue = 1000
limit.queue_timeout = "30s"
fallback.enabled = true
fallback.routing = "priority"
fallback.on_rate_limit = true
fallback.spill_after = "1s"
fallback.cache = false
dedup.enabled = false
dedup.ttl = "300s"

[mock]
ttft = "300ms"
token_gap = "20ms"
error_rate = 0
spread = 0.3
tpm_counts = "reserved"
');
INSERT INTO "meta" VALUES('info','{"arrivals_ended_ns":160447076,"busy_share":0.009554668742547286,"cost":0.002848,"currency":"USD","elapsed_ns":3013101543,"kind":"load","lag_max_ns":1103089,"lag_p50_ns":587776,"lag_p99_ns":1077248,"p99_ms":2856.094102,"planned_ns":null,"requests":2,"shard":"","simulated":false,"stack_lag_p95_ns":0,"started_at":"2027-01-04T12:04:41.338Z","stop_reason":"completed","success_rate":1}');
CREATE TABLE open_attempts(id INTEGER PRIMARY KEY, model, error, status, kind, cause, warmup, backoff_ns, queue_ns, sent_ns, duration_ns, ttft_ns, message, decision, input_tokens, cached_tokens, cache_write_tokens, cache_write_1h_tokens, output_tokens, reasoning_tokens, output_limit, usage, cost, served_model, reported_cost, quota_left, preferred_model, finish_reason, service_tier, audio_input_tokens, audio_output_tokens);
CREATE TABLE open_requests(request INTEGER PRIMARY KEY, due_ns, latency_ns, warmup, outcome, model, error, attempts, ttft_ns, first_answer_ns, tpot_ns, longest_gap_ns, queue_ns, backoff_ns, input_tokens, output_tokens, cost, asked_input_tokens, asked_output_tokens, preferred_model);
CREATE TABLE requests(request INTEGER PRIMARY KEY, due_ns, latency_ns, warmup, outcome, model, error, attempts, ttft_ns, first_answer_ns, tpot_ns, longest_gap_ns, queue_ns, backoff_ns, input_tokens, output_tokens, cost, asked_input_tokens, asked_output_tokens, preferred_model);
INSERT INTO "requests" VALUES(1,136763978,2838895199,0,'ok',0,'',1,299515486,299515486,19994764,20472218,0,0,200,128,0.001424,200,128,0);
INSERT INTO "requests" VALUES(2,156977446,2856094102,0,'ok',0,'',1,315629532,315629532,20003492,20543545,0,0,200,128,0.001424,200,128,0);
COMMIT;
