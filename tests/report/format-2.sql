-- A run in format 2, whose program was killed with two requests in flight. Never edit it: later versions must open it.
PRAGMA application_id = 1113017170;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE attempts(id INTEGER PRIMARY KEY, model, error, status, kind, cause, warmup, backoff_ns, queue_ns, sent_ns, duration_ns, ttft_ns, message, decision, input_tokens, cached_tokens, cache_write_tokens, cache_write_1h_tokens, output_tokens, reasoning_tokens, output_limit, usage, cost, served_model, reported_cost, quota_left, preferred_model);
INSERT INTO "attempts" VALUES(1025,0,'',200,'first','',0,0,0,101480,299721095,299603154,'','answered',200,0,0,0,128,0,128,'reported',0.001424,'gpt-4.1',NULL,NULL,0);
CREATE TABLE events(at_ns, event, model, detail);
INSERT INTO "events" VALUES(500000000,'incident_start',-1,'hang');
CREATE TABLE meta(key PRIMARY KEY, value);
INSERT INTO "meta" VALUES('id','20270102-161527-475x0t');
INSERT INTO "meta" VALUES('name','Format 2');
INSERT INTO "meta" VALUES('scenario','name = "Format 2"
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
name = "gpt-4.1"
label = "gpt-4.1"
reasoning = false
max_output = 32768
price = { cached_input = 0.5, input = 2, output = 8, source = "assumed list price: LiteLLM 1.82.6 price list, March 2026" }

[load]
rate = 1
think = "0s"
speed = 1
from = "0s"
time_unit = "auto"
date_order = "auto"
requests = 3
arrivals = "constant"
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
deadline = "300s"
max_attempts = 11
timeout.connect = "10s"
timeout.first_token = "60s"
timeout.idle = "30s"
timeout.attempt = "600s"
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
token_gap = "0s"
error_rate = 0
spread = 0.3
tpm_counts = "reserved"

[[mock.incident]]
at = "500ms"
duration = false
fault = "hang"
share = 1
slowdown = 10
');
INSERT INTO "meta" VALUES('info','{"arrivals_ended_ns":3000000000,"busy_share":0.007924921761354797,"cost":0.001424,"currency":"USD","elapsed_ns":4011568599,"kind":"load","lag_max_ns":1105178,"lag_p50_ns":604160,"lag_p99_ns":1093632,"p99_ms":299.822575,"planned_ns":null,"requests":1,"shard":"","simulated":false,"started_at":"2027-01-02T16:15:27.482Z","stop_reason":"","success_rate":1}');
CREATE TABLE open_attempts(id INTEGER PRIMARY KEY, model, error, status, kind, cause, warmup, backoff_ns, queue_ns, sent_ns, duration_ns, ttft_ns, message, decision, input_tokens, cached_tokens, cache_write_tokens, cache_write_1h_tokens, output_tokens, reasoning_tokens, output_limit, usage, cost, served_model, reported_cost, quota_left, preferred_model);
INSERT INTO "open_attempts" VALUES(2049,0,'cancelled',0,'first','',0,0,0,1000359975,3011224324,NULL,'The program ended with this attempt in flight.','stopped',200,0,0,0,0,0,128,'estimated',0.0004,'',NULL,NULL,0);
INSERT INTO "open_attempts" VALUES(3073,0,'cancelled',0,'first','',0,0,0,2000718206,2010866093,NULL,'The program ended with this attempt in flight.','stopped',200,0,0,0,0,0,128,'estimated',0.0004,'',NULL,NULL,0);
CREATE TABLE open_requests(request INTEGER PRIMARY KEY, due_ns, latency_ns, warmup, outcome, model, error, attempts, ttft_ns, first_answer_ns, tpot_ns, longest_gap_ns, queue_ns, backoff_ns, input_tokens, output_tokens, cost, asked_input_tokens, asked_output_tokens, preferred_model);
INSERT INTO "open_requests" VALUES(2,1000000000,3011584299,0,'failed',0,'',1,NULL,NULL,NULL,NULL,0,0,0,0,0.0,200,128,0);
INSERT INTO "open_requests" VALUES(3,2000000000,2011584299,0,'failed',0,'',1,NULL,NULL,NULL,NULL,0,0,0,0,0.0,200,128,0);
CREATE TABLE requests(request INTEGER PRIMARY KEY, due_ns, latency_ns, warmup, outcome, model, error, attempts, ttft_ns, first_answer_ns, tpot_ns, longest_gap_ns, queue_ns, backoff_ns, input_tokens, output_tokens, cost, asked_input_tokens, asked_output_tokens, preferred_model);
INSERT INTO "requests" VALUES(1,0,299822575,0,'ok',0,'',1,299704634,299704634,0,0,0,0,200,128,0.001424,200,128,0);
COMMIT;
