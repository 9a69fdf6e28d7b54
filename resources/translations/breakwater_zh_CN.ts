<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Term</name>
    <message>
        <source>rate_limit</source>
        <translation>被限流</translation>
    </message>
    <message>
        <source>overloaded</source>
        <translation>过载</translation>
    </message>
    <message>
        <source>server</source>
        <translation>服务器错误</translation>
    </message>
    <message>
        <source>dns</source>
        <translation>域名解析失败</translation>
    </message>
    <message>
        <source>connect</source>
        <translation>连接失败</translation>
    </message>
    <message>
        <source>disconnected</source>
        <translation>连接中断</translation>
    </message>
    <message>
        <source>bad_response</source>
        <translation>响应无法解析</translation>
    </message>
    <message>
        <source>timeout_connect</source>
        <translation>连接超时</translation>
    </message>
    <message>
        <source>timeout_first_token</source>
        <translation>首 token 超时</translation>
    </message>
    <message>
        <source>timeout_idle</source>
        <translation>流空闲超时</translation>
    </message>
    <message>
        <source>timeout_attempt</source>
        <translation>单次尝试超时</translation>
    </message>
    <message>
        <source>auth</source>
        <translation>鉴权失败</translation>
    </message>
    <message>
        <source>quota</source>
        <translation>余额不足</translation>
    </message>
    <message>
        <source>not_found</source>
        <translation>模型或路径不存在</translation>
    </message>
    <message>
        <source>tls</source>
        <translation>TLS 握手失败</translation>
    </message>
    <message>
        <source>redirect</source>
        <translation>重定向</translation>
    </message>
    <message>
        <source>context_length</source>
        <translation>上下文超长</translation>
    </message>
    <message>
        <source>empty_answer</source>
        <translation>空回答</translation>
    </message>
    <message>
        <source>bad_request</source>
        <translation>请求有误</translation>
    </message>
    <message>
        <source>cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>client_limit</source>
        <translation>本机资源耗尽</translation>
    </message>
    <message>
        <source>breaker_open</source>
        <translation>已熔断</translation>
    </message>
    <message>
        <source>queue_full</source>
        <translation>队列已满</translation>
    </message>
    <message>
        <source>queue_timeout</source>
        <translation>排队超时</translation>
    </message>
    <message>
        <source>deadline</source>
        <translation>超过总时限</translation>
    </message>
    <message>
        <source>spend_cap</source>
        <translation>达到花费上限</translation>
    </message>
    <message>
        <source>current</source>
        <translation>当前策略</translation>
    </message>
    <message>
        <source>recommended</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>fixed</source>
        <translation>固定间隔</translation>
    </message>
    <message>
        <source>linear</source>
        <translation>线性退避</translation>
    </message>
    <message>
        <source>exponential</source>
        <translation>指数退避</translation>
    </message>
    <message>
        <source>exponential-breaker</source>
        <translation>指数退避加熔断</translation>
    </message>
    <message>
        <source>proportional</source>
        <translation>按比例</translation>
    </message>
    <message>
        <source>equal</source>
        <translation>半抖动</translation>
    </message>
    <message>
        <source>full</source>
        <translation>全抖动</translation>
    </message>
    <message>
        <source>decorrelated</source>
        <translation>去相关</translation>
    </message>
    <message>
        <source>downward</source>
        <translation>只向下</translation>
    </message>
    <message>
        <source>standard</source>
        <translation>标准</translation>
    </message>
    <message>
        <source>token_bucket</source>
        <translation>令牌桶</translation>
    </message>
    <message>
        <source>sliding_window</source>
        <translation>滑动窗口</translation>
    </message>
    <message>
        <source>reserved</source>
        <translation>按预留量</translation>
    </message>
    <message>
        <source>used</source>
        <translation>按实际用量</translation>
    </message>
    <message>
        <source>priority</source>
        <translation>按列表顺序</translation>
    </message>
    <message>
        <source>cheapest</source>
        <translation>最便宜</translation>
    </message>
    <message>
        <source>fastest</source>
        <translation>最快</translation>
    </message>
    <message>
        <source>auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>poisson</source>
        <translation>随机（泊松）</translation>
    </message>
    <message>
        <source>constant</source>
        <translation>等间隔</translation>
    </message>
    <message>
        <source>gamma</source>
        <translation>突发（伽马）</translation>
    </message>
    <message>
        <source>s</source>
        <translation>秒</translation>
    </message>
    <message>
        <source>ms</source>
        <translation>毫秒</translation>
    </message>
    <message>
        <source>us</source>
        <translation>微秒</translation>
    </message>
    <message>
        <source>ns</source>
        <translation>纳秒</translation>
    </message>
    <message>
        <source>dmy</source>
        <translation>日/月/年</translation>
    </message>
    <message>
        <source>mdy</source>
        <translation>月/日/年</translation>
    </message>
    <message>
        <source>rate</source>
        <translation>速率</translation>
    </message>
    <message>
        <source>users</source>
        <translation>并发用户</translation>
    </message>
    <message>
        <source>slow</source>
        <translation>缓慢</translation>
    </message>
    <message>
        <source>hang</source>
        <translation>无响应</translation>
    </message>
    <message>
        <source>reset</source>
        <translation>连接重置</translation>
    </message>
    <message>
        <source>cut_stream</source>
        <translation>断流</translation>
    </message>
    <message>
        <source>stream_error</source>
        <translation>流中报错</translation>
    </message>
    <message>
        <source>garbage</source>
        <translation>乱码</translation>
    </message>
    <message>
        <source>success_rate</source>
        <translation>成功率</translation>
    </message>
    <message>
        <source>p99_ms</source>
        <translation>延迟 p99（毫秒）</translation>
    </message>
    <message>
        <source>retry_rate</source>
        <translation>重试率</translation>
    </message>
    <message>
        <source>spend_per_hour</source>
        <translation>每小时花费</translation>
    </message>
    <message>
        <source>feishu</source>
        <translation>飞书</translation>
    </message>
    <message>
        <source>dingtalk</source>
        <translation>钉钉</translation>
    </message>
    <message>
        <source>ttft</source>
        <translation>首 token</translation>
    </message>
    <message>
        <source>token_gap</source>
        <translation>token 间隔</translation>
    </message>
    <message>
        <source>spread</source>
        <translation>离散度</translation>
    </message>
    <message>
        <source>error_rate</source>
        <translation>错误率</translation>
    </message>
    <message>
        <source>timeout.attempt</source>
        <translation>单次尝试超时</translation>
    </message>
    <message>
        <source>timeout.first_token</source>
        <translation>首 token 超时</translation>
    </message>
    <message>
        <source>Primary outage</source>
        <translation>主模型宕机</translation>
    </message>
    <message>
        <source>Rate-limit squeeze</source>
        <translation>限流挤压</translation>
    </message>
    <message>
        <source>Flaky provider</source>
        <translation>服务商不稳定</translation>
    </message>
    <message>
        <source>Retry storm</source>
        <translation>重试风暴</translation>
    </message>
    <message>
        <source>Slow tail</source>
        <translation>长尾延迟</translation>
    </message>
    <message>
        <source>CI gate</source>
        <translation>CI 门禁</translation>
    </message>
    <message>
        <source>content_filter</source>
        <translation>内容过滤</translation>
    </message>
    <message>
        <source>Agent sessions</source>
        <translation>智能体会话</translation>
    </message>
    <message>
        <source>early_end</source>
        <translation>提前结束</translation>
    </message>
</context>
<context>
    <name>Tr</name>
    <message>
        <source>Request</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Scheduled</source>
        <translation>计划时刻</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Warm-up</source>
        <translation>预热</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Attempts</source>
        <translation>尝试次数</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Did you mean &quot;%1&quot;?</source>
        <translation>是否想写 &quot;%1&quot;？</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a known encoding. Try &quot;gbk&quot; or &quot;windows-1252&quot;.</source>
        <translation>无法识别编码 &quot;%1&quot;。请尝试 &quot;gbk&quot; 或 &quot;windows-1252&quot;。</translation>
    </message>
    <message>
        <source>This is not %1 text. Save the file as UTF-8; a trace or prompt file can also be read with encoding = &quot;gbk&quot; beside its name.</source>
        <translation>这不是 %1 文本。请将文件另存为 UTF-8；流量记录或提示词文件也可在文件名旁加上 encoding = &quot;gbk&quot; 来读取。</translation>
    </message>
    <message>
        <source>%1 is larger than the limit of %2 MB.</source>
        <translation>%1 超过了 %2 MB 的大小上限。</translation>
    </message>
    <message>
        <source>The line is longer than the limit of %1 MB.</source>
        <translation>该行超过了 %1 MB 的长度上限。</translation>
    </message>
    <message>
        <source>%1, line %2: %3</source>
        <translation>%1，第 %2 行：%3</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>Expected an IP address, such as 127.0.0.1.</source>
        <translation>应为 IP 地址，如 127.0.0.1。</translation>
    </message>
    <message>
        <source>The gateway holds your key, so beyond loopback it needs an access token. Set gateway.token_env.</source>
        <translation>网关持有你的密钥，监听非回环地址时必须有访问令牌。请设置 gateway.token_env。</translation>
    </message>
    <message>
        <source>Cannot listen on %1 port %2: %3.</source>
        <translation>无法监听 %1 的端口 %2：%3。</translation>
    </message>
    <message>
        <source>There are only %1 complete answers to go by. Calibrating needs at least %2, and does better with hundreds.</source>
        <translation>只有 %1 个完整回答可供参考。校准至少需要 %2 个，有数百个效果更好。</translation>
    </message>
    <message>
        <source>Figure</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>实测</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>仿真</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>Success</source>
        <translation>成功率</translation>
    </message>
    <message>
        <source>First token</source>
        <translation>首 token</translation>
    </message>
    <message>
        <source>Attempts per request</source>
        <translation>每请求尝试次数</translation>
    </message>
    <message>
        <source>Tokens/s per user</source>
        <translation>单流每秒 token 数</translation>
    </message>
    <message>
        <source>%1, calibrated</source>
        <translation>%1（已校准）</translation>
    </message>
    <message>
        <source>Name each policy or model once.</source>
        <translation>每个策略或模型只能指定一次。</translation>
    </message>
    <message>
        <source>Users wait for their answers, so the models would not be asked at the same moments. Use a rate.</source>
        <translation>并发用户会等待回答，各模型无法在相同时刻收到请求。请改用速率。</translation>
    </message>
    <message>
        <source>No model has the label &quot;%1&quot;.</source>
        <translation>没有标签为 &quot;%1&quot; 的模型。</translation>
    </message>
    <message>
        <source>Mean latency</source>
        <translation>平均延迟</translation>
    </message>
    <message>
        <source>Latency p99</source>
        <translation>延迟 p99</translation>
    </message>
    <message>
        <source>TTFT p95</source>
        <translation>TTFT p95</translation>
    </message>
    <message>
        <source>Answered by a fallback</source>
        <translation>备用模型回答占比</translation>
    </message>
    <message>
        <source>Wasted cost</source>
        <translation>浪费的费用</translation>
    </message>
    <message>
        <source>Cost per 1,000 successes</source>
        <translation>每 1,000 个成功请求的费用</translation>
    </message>
    <message>
        <source>Recovery time</source>
        <translation>恢复时间</translation>
    </message>
    <message>
        <source>TTFT p50</source>
        <translation>TTFT p50</translation>
    </message>
    <message>
        <source>Tokens billed per successful request</source>
        <translation>每次成功的计费 token</translation>
    </message>
    <message>
        <source>not run</source>
        <translation>未运行</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>tie</source>
        <translation>持平</translation>
    </message>
    <message>
        <source>Thresholds</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>held in %1 of %2</source>
        <translation>%2 次中 %1 次达标</translation>
    </message>
    <message>
        <source>These values of the mock are defaults, not measurements: %1.</source>
        <translation>模拟服务的以下参数是默认值，并非实测：%1。</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置项</translation>
    </message>
    <message>
        <source>the client itself: %1</source>
        <translation>客户端自身：%1</translation>
    </message>
    <message>
        <source>A sweep sets the rate itself, so it cannot replay a trace.</source>
        <translation>阶梯加压会自行设定速率，因此不能回放流量记录。</translation>
    </message>
    <message>
        <source>A sweep needs 0 &lt; from ≤ to ≤ 1,000,000, and a factor of at least 1.05.</source>
        <translation>阶梯加压要求 0 &lt; from ≤ to ≤ 1,000,000，且 factor 不小于 1.05。</translation>
    </message>
    <message>
        <source>The highest rate that held is %1 requests a second.</source>
        <translation>达标的最高速率为每秒 %1 个请求。</translation>
    </message>
    <message>
        <source>No rate held.</source>
        <translation>没有达标的速率。</translation>
    </message>
    <message>
        <source>At %1, this broke: %2</source>
        <translation>负载为 %1 时未达标：%2</translation>
    </message>
    <message>
        <source>The spend cap stopped the run.</source>
        <translation>运行因达到花费上限而停止。</translation>
    </message>
    <message>
        <source>The run stopped because every attempt was refused.</source>
        <translation>所有尝试均被拒绝，运行已停止。</translation>
    </message>
    <message>
        <source>The run was interrupted.</source>
        <translation>运行已中止。</translation>
    </message>
    <message>
        <source>Judged by: %1.</source>
        <translation>判定依据：%1。</translation>
    </message>
    <message>
        <source>Simulated: nothing was sent.</source>
        <translation>仿真：未发送任何请求。</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>速率</translation>
    </message>
    <message>
        <source>Successful requests/s</source>
        <translation>每秒成功数</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>held</source>
        <translation>达标</translation>
    </message>
    <message>
        <source>Latency against throughput</source>
        <translation>延迟与吞吐量</translation>
    </message>
    <message>
        <source>successful requests/s</source>
        <translation>每秒成功请求数</translation>
    </message>
    <message>
        <source>No answers</source>
        <translation>没有回答</translation>
    </message>
    <message>
        <source>broke</source>
        <translation>未达标</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>Tuned</source>
        <translation>调优后</translation>
    </message>
    <message>
        <source>not set</source>
        <translation>未设置</translation>
    </message>
    <message>
        <source>Answered by %1</source>
        <translation>%1 回答占比</translation>
    </message>
    <message>
        <source>cost of 1,000 ok requests</source>
        <translation>每千次成功请求的费用</translation>
    </message>
    <message>
        <source>%1 requests a minute is over the quota of %2 for %3.</source>
        <translation>每分钟 %1 个请求超出了 %3 的配额 %2。</translation>
    </message>
    <message>
        <source>%1 tokens a minute is over the quota of %2 for %3.</source>
        <translation>每分钟 %1 个 token 超出了 %3 的配额 %2。</translation>
    </message>
    <message>
        <source>%1 has no price, so its cost will be blank.</source>
        <translation>%1 没有价格，其费用将留空。</translation>
    </message>
    <message>
        <source>The spend cap of %1 may stop this run early.</source>
        <translation>花费上限 %1 可能使本次运行提前停止。</translation>
    </message>
    <message>
        <source>Cost unknown</source>
        <translation>费用未知</translation>
    </message>
    <message>
        <source>About %1 requests, at %2 tokens a minute</source>
        <translation>约 %1 个请求，每分钟 %2 个 token</translation>
    </message>
    <message>
        <source>%1, if an answer takes %2</source>
        <translation>%1（假设每个回答耗时 %2）</translation>
    </message>
    <message>
        <source>The default spend cap is 5 USD. Say how many %1 one USD buys, or set a spend cap.</source>
        <translation>默认花费上限为 5 USD。请填写 1 USD 可兑换多少 %1，或设置花费上限。</translation>
    </message>
    <message>
        <source>There must be at least one for each shard.</source>
        <translation>每个分片至少要分到一个。</translation>
    </message>
    <message>
        <source>A message&apos;s role is &quot;%1&quot;. Expected system, user or assistant.</source>
        <translation>某条消息的角色是 &quot;%1&quot;，应为 system、user 或 assistant。</translation>
    </message>
    <message>
        <source>A message&apos;s content is not text.</source>
        <translation>某条消息的内容不是文本。</translation>
    </message>
    <message>
        <source>There is no prompt here.</source>
        <translation>此处没有提示词。</translation>
    </message>
    <message>
        <source>There is no prompt here. Expected a field named prompt, messages, turns or conversations.</source>
        <translation>此处没有提示词。应有名为 prompt、messages、turns 或 conversations 的字段。</translation>
    </message>
    <message>
        <source>No column of prompts was found. Head it &quot;prompt&quot;.</source>
        <translation>未找到提示词列。请将其列名设为 &quot;prompt&quot;。</translation>
    </message>
    <message>
        <source>This row has %1 cells, but the header has %2.</source>
        <translation>此行有 %1 个单元格，而表头有 %2 个。</translation>
    </message>
    <message>
        <source>%1 has no prompts.</source>
        <translation>%1 中没有提示词。</translation>
    </message>
    <message>
        <source>The record that begins here does not end within %1 MB.</source>
        <translation>从此处开始的记录在 %1 MB 内没有结束。</translation>
    </message>
    <message>
        <source>The record that begins here is not valid JSON. Check its quotes, commas and braces.</source>
        <translation>从此处开始的记录不是有效的 JSON。请检查引号、逗号和花括号。</translation>
    </message>
    <message>
        <source>A quote that opens here is never closed.</source>
        <translation>从此处开始的引号没有闭合。</translation>
    </message>
    <message>
        <source>No column for %1 was found. Name its heading with load.columns.%1.</source>
        <translation>未找到 %1 对应的列。请用 load.columns.%1 指定列名。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a time, or could mean two. Write it as 2025-01-31 18:17:03.979, or as a plain number.</source>
        <translation>&quot;%1&quot; 不是时间，或有歧义。请写成 2025-01-31 18:17:03.979 的形式，或写成纯数字。</translation>
    </message>
    <message>
        <source>The times are plain numbers of an unknown unit. Set load.time_unit to &quot;s&quot; or &quot;ms&quot;.</source>
        <translation>时间是单位不明的纯数字。请将 load.time_unit 设为 &quot;s&quot; 或 &quot;ms&quot;。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is out of range. Check the unit.</source>
        <translation>&quot;%1&quot; 超出范围。请检查单位。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; could be day first or month first. Set load.date_order to &quot;dmy&quot; or &quot;mdy&quot;.</source>
        <translation>无法确定 &quot;%1&quot; 是日在前还是月在前。请将 load.date_order 设为 &quot;dmy&quot; 或 &quot;mdy&quot;。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a number of tokens, or could mean two. Write a plain whole number up to 10000000.</source>
        <translation>&quot;%1&quot; 不是 token 数，或有歧义。请写不超过 10000000 的纯整数。</translation>
    </message>
    <message>
        <source>%1 has more than the limit of %2 rows.</source>
        <translation>%1 超过了 %2 行的上限。</translation>
    </message>
    <message>
        <source>%1 has no rows.</source>
        <translation>%1 中没有数据行。</translation>
    </message>
    <message>
        <source>No row of %1 lies between from and to. The trace spans %2.</source>
        <translation>%1 中没有位于 from 与 to 之间的行。该流量记录的跨度为 %2。</translation>
    </message>
    <message>
        <source>%1 answered nothing. %2</source>
        <translation>%1 没有给出任何回答。%2</translation>
    </message>
    <message>
        <source>The breaker of %1 opened %2 and held traffic back.</source>
        <translation>%1 熔断了 %2，拦下了流量。</translation>
    </message>
    <message>
        <source>once</source>
        <translation>1 次</translation>
    </message>
    <message>
        <source>%1 times</source>
        <translation>%1 次</translation>
    </message>
    <message>
        <source>Requests without a complete answer: %1. Mostly %2: %3</source>
        <translation>%1 个请求未得到完整回答。主要原因是“%2”：%3</translation>
    </message>
    <message>
        <source>Each request took %1 attempts on average, which adds load when the provider can least take it.</source>
        <translation>每个请求平均尝试了 %1 次，在服务商最吃紧时加重了负载。</translation>
    </message>
    <message>
        <source>Fallback models gave %1 of the answers.</source>
        <translation>备用模型给出了 %1 的回答。</translation>
    </message>
    <message>
        <source>That cost %1 more than %2 would have.</source>
        <translation>这比使用 %2 多花了 %1。</translation>
    </message>
    <message>
        <source>That cost %1 less than %2 would have.</source>
        <translation>这比使用 %2 少花了 %1。</translation>
    </message>
    <message>
        <source>At least %1 (%2 of the cost) went on attempts that gave no answer.</source>
        <translation>至少有 %1（占费用的 %2）花在了没有给出回答的尝试上。</translation>
    </message>
    <message>
        <source>%1 has no price, so every cost that includes it is blank. Give it one; 0 means free.</source>
        <translation>%1 没有价格，凡包含它的费用均留空。请为它设置价格；0 表示免费。</translation>
    </message>
    <message>
        <source>Answers from %1 that lacked the usage which it usually sends: %2. A relay may have put a clean ending on broken streams.</source>
        <translation>%1 通常会返回用量，但有 %2 个回答没有。可能是中转站给中断的流补上了正常结尾。</translation>
    </message>
    <message>
        <source>Answers from %1 without usage: %2. Their tokens and cost are estimates.</source>
        <translation>%1 有 %2 个回答未返回用量，其 token 数和费用为估算值。</translation>
    </message>
    <message>
        <source>%1 was asked for, but the server named %2 as the model. Answers: %3.</source>
        <translation>请求的是 %1，但服务器返回的模型名是 %2，共 %3 个回答。</translation>
    </message>
    <message>
        <source>The provider reports a cost of %1 for %2, where our prices give %3.</source>
        <translation>服务商报告 %2 的费用为 %1，而按我们的价格计算为 %3。</translation>
    </message>
    <message>
        <source>The client did not keep up, so these figures may blame the server for its own delay. %1</source>
        <translation>客户端没能跟上，这些指标可能把客户端自身的延迟算到了服务器头上。%1</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Threshold held: %1 %2 (it was %3).</source>
        <translation>阈值达标：%1 %2（实际为 %3）。</translation>
    </message>
    <message>
        <source>Threshold failed: %1 %2 (it was %3).</source>
        <translation>阈值未达标：%1 %2（实际为 %3）。</translation>
    </message>
    <message>
        <source>%1 of %2 requests got a complete answer.</source>
        <translation>%2 个请求中有 %1 得到完整回答。</translation>
    </message>
    <message>
        <source>No request has ended.</source>
        <translation>尚无请求结束。</translation>
    </message>
    <message>
        <source>%1 answered nothing.</source>
        <translation>%1 没有给出任何回答。</translation>
    </message>
    <message>
        <source>The client did not keep up.</source>
        <translation>客户端没能跟上。</translation>
    </message>
    <message>
        <source>A threshold failed.</source>
        <translation>有阈值未达标。</translation>
    </message>
    <message>
        <source>The preferred model was open, full or held by a 429.</source>
        <translation>首选模型已熔断、已满，或因 429 而暂停。</translation>
    </message>
    <message>
        <source>backoff</source>
        <translation>退避</translation>
    </message>
    <message>
        <source>queue</source>
        <translation>排队</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>streaming</source>
        <translation>流式输出</translation>
    </message>
    <message>
        <source>Nothing sent</source>
        <translation>未发送</translation>
    </message>
    <message>
        <source>It shared the answer of an identical request.</source>
        <translation>它共用了一个相同请求的回答。</translation>
    </message>
    <message>
        <source>last 5 s</source>
        <translation>最近 5 秒</translation>
    </message>
    <message>
        <source>incident</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>no breaker</source>
        <translation>无熔断器</translation>
    </message>
    <message>
        <source>closed</source>
        <translation>闭合</translation>
    </message>
    <message>
        <source>open</source>
        <translation>熔断</translation>
    </message>
    <message>
        <source>half-open</source>
        <translation>半开</translation>
    </message>
    <message>
        <source>Requests/s</source>
        <translation>每秒请求数</translation>
    </message>
    <message>
        <source>Retries/s</source>
        <translation>每秒重试数</translation>
    </message>
    <message>
        <source>No retries</source>
        <translation>没有重试</translation>
    </message>
    <message>
        <source>Cost/s</source>
        <translation>每秒费用</translation>
    </message>
    <message>
        <source>%1 wasted</source>
        <translation>浪费 %1</translation>
    </message>
    <message>
        <source>priced models only</source>
        <translation>仅含有价格的模型</translation>
    </message>
    <message>
        <source>Nothing spent</source>
        <translation>没有花费</translation>
    </message>
    <message>
        <source>The price is unknown</source>
        <translation>价格未知</translation>
    </message>
    <message>
        <source>Slowest answer</source>
        <translation>最慢的回答</translation>
    </message>
    <message>
        <source>Requests by latency</source>
        <translation>请求延迟分布</translation>
    </message>
    <message>
        <source>Latency by percentile</source>
        <translation>各百分位延迟</translation>
    </message>
    <message>
        <source>Attempts/s</source>
        <translation>每秒尝试数</translation>
    </message>
    <message>
        <source>Cost so far</source>
        <translation>累计费用</translation>
    </message>
    <message>
        <source>This machine ran out of file descriptors or ports for %1 attempts.</source>
        <translation>有 %1 次尝试遇到本机文件描述符或端口耗尽。</translation>
    </message>
    <message>
        <source>The client stalled for %1.</source>
        <translation>客户端卡顿了 %1。</translation>
    </message>
    <message>
        <source>The client ran %1 late at p99.</source>
        <translation>客户端的 p99 滞后为 %1。</translation>
    </message>
    <message>
        <source>The client&apos;s thread was busy %1 of the time.</source>
        <translation>客户端线程有 %1 的时间处于忙碌状态。</translation>
    </message>
    <message>
        <source>summary.json has no such figure.</source>
        <translation>summary.json 中没有该指标。</translation>
    </message>
    <message>
        <source>%1 of %2 ok</source>
        <translation>成功 %1 / %2</translation>
    </message>
    <message>
        <source>Requests that got a model&apos;s complete answer, out of all that ended, leaving out those that Stop cut short.</source>
        <translation>得到模型完整回答的请求占已结束请求的比例，不含因“停止”而中止的请求。</translation>
    </message>
    <message>
        <source>From when a request was scheduled to the end of its answer, queues and retries included. Over ok requests.</source>
        <translation>从请求的计划时刻到回答结束，含排队和重试。只统计成功的请求。</translation>
    </message>
    <message>
        <source>TTFT p99</source>
        <translation>TTFT p99</translation>
    </message>
    <message>
        <source>From when a request was scheduled to its first text, reasoning or tool call. Over ok requests.</source>
        <translation>从请求的计划时刻到首次出现文本、推理或工具调用。只统计成功的请求。</translation>
    </message>
    <message>
        <source>%1 per request</source>
        <translation>每请求 %1 次</translation>
    </message>
    <message>
        <source>Everything that was sent: first attempts, retries, fallbacks and hedges.</source>
        <translation>发出的全部尝试：首次尝试、重试、回退和对冲。</translation>
    </message>
    <message>
        <source>a price is unknown</source>
        <translation>部分模型价格未知</translation>
    </message>
    <message>
        <source>Tokens at each model&apos;s price. Wasted is what went on attempts that gave no ok answer.</source>
        <translation>按各模型的价格对 token 计费。“浪费”指花在未成功回答的尝试上的费用。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大</translation>
    </message>
    <message>
        <source>First answer token</source>
        <translation>首个正文 token</translation>
    </message>
    <message>
        <source>Time per output token (TPOT)</source>
        <translation>每个输出 token</translation>
    </message>
    <message>
        <source>Longest gap in a stream</source>
        <translation>流中最长间隔</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Input tokens</source>
        <translation>输入 token</translation>
    </message>
    <message>
        <source>Cache-hit share</source>
        <translation>缓存命中率</translation>
    </message>
    <message>
        <source>Output tokens</source>
        <translation>输出 token</translation>
    </message>
    <message>
        <source>Reasoning tokens</source>
        <translation>推理 token</translation>
    </message>
    <message>
        <source>Output tokens/s</source>
        <translation>每秒输出 token</translation>
    </message>
    <message>
        <source>Useful cost</source>
        <translation>有效费用</translation>
    </message>
    <message>
        <source>Added by failover</source>
        <translation>回退增加的费用</translation>
    </message>
    <message>
        <source>Goodput</source>
        <translation>有效吞吐</translation>
    </message>
    <message>
        <source>Client lag p99</source>
        <translation>客户端滞后 p99</translation>
    </message>
    <message>
        <source>Over the ok requests that this model answered, from when they were scheduled.</source>
        <translation>只统计由该模型回答的成功请求，从计划时刻算起。</translation>
    </message>
    <message>
        <source>Ok</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>This model&apos;s share of all ok answers.</source>
        <translation>该模型在所有成功回答中的占比。</translation>
    </message>
    <message>
        <source>Tokens in</source>
        <translation>输入 token</translation>
    </message>
    <message>
        <source>Tokens out</source>
        <translation>输出 token</translation>
    </message>
    <message>
        <source>Wasted</source>
        <translation>浪费</translation>
    </message>
    <message>
        <source>The cost of attempts that gave no ok answer.</source>
        <translation>未成功回答的尝试所产生的费用。</translation>
    </message>
    <message>
        <source>Trips</source>
        <translation>熔断次数</translation>
    </message>
    <message>
        <source>How often its breaker opened.</source>
        <translation>其熔断器打开的次数。</translation>
    </message>
    <message>
        <source>Price for a million tokens</source>
        <translation>每百万 token 价格</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Cached</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>assumed list price: </source>
        <translation>假定为官方标价：</translation>
    </message>
    <message>
        <source>set in the scenario</source>
        <translation>在场景中设置</translation>
    </message>
    <message>
        <source>LiteLLM 1.82.6 price list, March 2026</source>
        <translation>LiteLLM 1.82.6 价格表，2026 年 3 月</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>First</source>
        <translation>首次</translation>
    </message>
    <message>
        <source>Last</source>
        <translation>最近一次</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>消息</translation>
    </message>
    <message>
        <source>At</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>ok</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>degraded</source>
        <translation>降级</translation>
    </message>
    <message>
        <source>partial</source>
        <translation>不完整</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>rejected</source>
        <translation>被拦截</translation>
    </message>
    <message>
        <source>cut</source>
        <translation>中止</translation>
    </message>
    <message>
        <source>Breaker opened</source>
        <translation>已熔断</translation>
    </message>
    <message>
        <source>Breaker half-open</source>
        <translation>熔断器半开</translation>
    </message>
    <message>
        <source>Breaker closed</source>
        <translation>熔断器已恢复</translation>
    </message>
    <message>
        <source>Incident began</source>
        <translation>故障开始</translation>
    </message>
    <message>
        <source>Incident ended</source>
        <translation>故障结束</translation>
    </message>
    <message>
        <source>Load changed</source>
        <translation>负载已调整</translation>
    </message>
    <message>
        <source>Spend cap reached</source>
        <translation>达到花费上限</translation>
    </message>
    <message>
        <source>Alert</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>Alert resolved</source>
        <translation>告警恢复</translation>
    </message>
    <message>
        <source>Gap: the machine slept</source>
        <translation>数据中断：本机休眠</translation>
    </message>
    <message>
        <source>Webhook failed</source>
        <translation>Webhook 发送失败</translation>
    </message>
    <message>
        <source>first</source>
        <translation>首次</translation>
    </message>
    <message>
        <source>retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>fallback</source>
        <translation>回退</translation>
    </message>
    <message>
        <source>hedge</source>
        <translation>对冲</translation>
    </message>
    <message>
        <source>The answer was complete.</source>
        <translation>回答完整。</translation>
    </message>
    <message>
        <source>This is a temporary error, so the same model was tried again after a wait.</source>
        <translation>此错误可能是暂时的，因此等待后重试了同一模型。</translation>
    </message>
    <message>
        <source>After a 429 or a timeout, the next model is tried at once.</source>
        <translation>遇到 429 或超时后，立即尝试下一个模型。</translation>
    </message>
    <message>
        <source>Trying this model again could not help.</source>
        <translation>重试该模型无济于事。</translation>
    </message>
    <message>
        <source>This model&apos;s retries were used up.</source>
        <translation>该模型的重试次数已用完。</translation>
    </message>
    <message>
        <source>This model&apos;s retry budget was empty.</source>
        <translation>该模型的重试预算已耗尽。</translation>
    </message>
    <message>
        <source>This model&apos;s breaker was open.</source>
        <translation>该模型的熔断器处于打开状态。</translation>
    </message>
    <message>
        <source>The wait for a retry would have passed the deadline.</source>
        <translation>等待重试会超过总时限。</translation>
    </message>
    <message>
        <source>The request had used all its attempts.</source>
        <translation>该请求的尝试次数已用完。</translation>
    </message>
    <message>
        <source>Output had begun, so the partial answer is final.</source>
        <translation>输出已经开始，因此不完整的回答即为最终结果。</translation>
    </message>
    <message>
        <source>No retry and no other model could help.</source>
        <translation>重试或换用其他模型都无济于事。</translation>
    </message>
    <message>
        <source>The other attempt of the hedge answered first.</source>
        <translation>对冲的另一次尝试先给出了回答。</translation>
    </message>
    <message>
        <source>The other attempt of the hedge was still running.</source>
        <translation>对冲的另一次尝试仍在进行。</translation>
    </message>
    <message>
        <source>The request&apos;s deadline passed.</source>
        <translation>请求已超过总时限。</translation>
    </message>
    <message>
        <source>The run was stopped, or the caller hung up.</source>
        <translation>运行已停止，或调用方已断开。</translation>
    </message>
    <message>
        <source>A proxy, set here or in the environment, must be http://host:port or socks5://host:port.</source>
        <translation>无论在此处还是在环境变量中设置，代理都必须是 http://host:port 或 socks5://host:port。</translation>
    </message>
    <message>
        <source>A key or header holds a line break or a character that is not plain ASCII. Paste it again.</source>
        <translation>密钥或请求头中含有换行符或非 ASCII 字符。请重新粘贴。</translation>
    </message>
    <message>
        <source>%1 holds no PEM certificate.</source>
        <translation>%1 中没有 PEM 证书。</translation>
    </message>
    <message>
        <source>Expected the name of an environment variable, not the key itself.</source>
        <translation>应为环境变量名，而不是密钥本身。</translation>
    </message>
    <message>
        <source>The environment variable %1 is not set, or is empty.</source>
        <translation>环境变量 %1 未设置或为空。</translation>
    </message>
    <message>
        <source>The server refused the request as malformed. Its message says why.</source>
        <translation>服务器认为请求格式有误并予以拒绝，原因见其消息。</translation>
    </message>
    <message>
        <source>The provider&apos;s rate limit was reached. Set a limit just under your quota, or add a fallback.</source>
        <translation>触发了服务商的限流。请设置略低于配额的限流值，或添加备用模型。</translation>
    </message>
    <message>
        <source>The provider was overloaded or down.</source>
        <translation>服务商过载或宕机。</translation>
    </message>
    <message>
        <source>The provider reported an error of its own.</source>
        <translation>服务商报告了其内部错误。</translation>
    </message>
    <message>
        <source>The host name was not found. Check the URL&apos;s spelling.</source>
        <translation>无法解析主机名。请检查 URL 的拼写。</translation>
    </message>
    <message>
        <source>Nothing accepted the connection. Check the URL&apos;s host and port, and that the server is running.</source>
        <translation>连接未被接受。请检查 URL 的主机和端口，并确认服务器正在运行。</translation>
    </message>
    <message>
        <source>The connection ended before the answer was complete.</source>
        <translation>回答尚未完整，连接就断开了。</translation>
    </message>
    <message>
        <source>The answer could not be read. Check that the URL is the API&apos;s base, which usually ends in /v1.</source>
        <translation>无法解析回答。请确认 URL 是 API 的基础地址，通常以 /v1 结尾。</translation>
    </message>
    <message>
        <source>The connection did not open in time. Check the URL, the firewall and the proxy.</source>
        <translation>连接超时。请检查 URL、防火墙和代理。</translation>
    </message>
    <message>
        <source>No output came within the first-token timeout.</source>
        <translation>在首 token 超时前没有收到任何输出。</translation>
    </message>
    <message>
        <source>The stream fell silent for longer than the idle timeout.</source>
        <translation>流的静默时间超过了空闲超时。</translation>
    </message>
    <message>
        <source>The answer did not end within the attempt timeout.</source>
        <translation>回答未在单次尝试超时前结束。</translation>
    </message>
    <message>
        <source>The key was refused or is missing. Check the key, and that it may use this model.</source>
        <translation>密钥被拒绝或缺失。请检查密钥，并确认它有权使用该模型。</translation>
    </message>
    <message>
        <source>The account is out of credit or over its spending limit.</source>
        <translation>账户余额不足或已超出消费限额。</translation>
    </message>
    <message>
        <source>The server does not know this model or path. Check the model&apos;s name and the URL.</source>
        <translation>服务器无法识别该模型或路径。请检查模型名称和 URL。</translation>
    </message>
    <message>
        <source>The server redirects elsewhere, and a key is never sent on. Use the URL that it names.</source>
        <translation>服务器重定向到了别处，而密钥绝不会随之转发。请使用它给出的 URL。</translation>
    </message>
    <message>
        <source>The prompt is longer than the model&apos;s context. Shorten it, or set context trimming.</source>
        <translation>提示词超出了模型的上下文长度。请缩短提示词，或设置上下文裁剪。</translation>
    </message>
    <message>
        <source>The answer was empty, and was billed. A reasoning model may need a higher output limit.</source>
        <translation>回答为空，但已计费。推理模型可能需要更高的输出上限。</translation>
    </message>
    <message>
        <source>Breakwater ended the attempt: it lost a hedge, the deadline passed, or the run stopped.</source>
        <translation>Breakwater 终止了这次尝试：对冲落败、超过总时限或运行已停止。</translation>
    </message>
    <message>
        <source>This machine ran out of file descriptors or ports. Raise ulimit -n, or lower the load.</source>
        <translation>本机文件描述符或端口已耗尽。请调高 ulimit -n，或降低负载。</translation>
    </message>
    <message>
        <source>Every model&apos;s breaker was open, so nothing was sent.</source>
        <translation>所有模型的熔断器都已打开，因此未发送。</translation>
    </message>
    <message>
        <source>The limiter&apos;s queue was full, so nothing was sent.</source>
        <translation>限流队列已满，因此未发送。</translation>
    </message>
    <message>
        <source>The request waited too long in the limiter&apos;s queue.</source>
        <translation>请求在限流队列中等待过久。</translation>
    </message>
    <message>
        <source>The request&apos;s deadline passed before its answer began.</source>
        <translation>回答尚未开始，请求就已超过总时限。</translation>
    </message>
    <message>
        <source>Sending it could have taken the cost past the spend cap.</source>
        <translation>发送该请求可能使费用超过花费上限。</translation>
    </message>
    <message>
        <source>Cannot make the folder %1. Choose another.</source>
        <translation>无法创建文件夹 %1。请另选一个。</translation>
    </message>
    <message>
        <source>Cannot write in the folder %1: %2. Choose another.</source>
        <translation>无法写入文件夹 %1：%2。请另选一个。</translation>
    </message>
    <message>
        <source>Times</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Figures</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Prices</source>
        <translation>价格</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Latest events</source>
        <translation>最近事件</translation>
    </message>
    <message>
        <source>Run %1, started %2 UTC, lasting %3.</source>
        <translation>运行 %1，开始于 %2 UTC，历时 %3。</translation>
    </message>
    <message>
        <source>en</source>
        <comment>the code of this language</comment>
        <translation>zh-CN</translation>
    </message>
    <message>
        <source>Breakers</source>
        <translation>熔断器</translation>
    </message>
    <message>
        <source>Slowest requests</source>
        <translation>最慢的请求</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Proxy</source>
        <translation>代理</translation>
    </message>
    <message>
        <source>The proxy at %1 does not answer. Check it, or set proxy = &quot;none&quot;. (%2)</source>
        <translation>代理 %1 没有响应。请检查代理，或设置 proxy = &quot;none&quot;。（%2）</translation>
    </message>
    <message>
        <source>The proxy connects.</source>
        <translation>代理可以连通。</translation>
    </message>
    <message>
        <source>None is used.</source>
        <translation>未使用。</translation>
    </message>
    <message>
        <source>Port %1 is open.</source>
        <translation>端口 %1 已开放。</translation>
    </message>
    <message>
        <source>Plain HTTP.</source>
        <translation>明文 HTTP。</translation>
    </message>
    <message>
        <source>The certificate is trusted, until %1.</source>
        <translation>证书可信，有效期至 %1。</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>密钥</translation>
    </message>
    <message>
        <source>None was sent.</source>
        <translation>没有使用密钥。</translation>
    </message>
    <message>
        <source>Accepted.</source>
        <translation>已接受。</translation>
    </message>
    <message>
        <source>Not refused.</source>
        <translation>未被拒绝。</translation>
    </message>
    <message>
        <source>The server lists: %1.</source>
        <translation>服务器列出的模型：%1。</translation>
    </message>
    <message>
        <source>The server gives no list of models.</source>
        <translation>服务器未提供模型列表。</translation>
    </message>
    <message>
        <source>Listed.</source>
        <translation>在列表中。</translation>
    </message>
    <message>
        <source>Not listed; another may answer in its place.</source>
        <translation>不在列表中；可能由其他模型代为回答。</translation>
    </message>
    <message>
        <source>Completion</source>
        <translation>补全</translation>
    </message>
    <message>
        <source>%1 tokens in, %2 out.</source>
        <translation>输入 %1 个 token，输出 %2 个。</translation>
    </message>
    <message>
        <source>It answered without usage, so tokens and cost will be estimates.</source>
        <translation>回答未返回用量，token 数和费用将为估算值。</translation>
    </message>
    <message>
        <source>doubtful</source>
        <translation>存疑</translation>
    </message>
    <message>
        <source>FAILED</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Not valid JSON: %1.</source>
        <translation>不是有效的 JSON：%1。</translation>
    </message>
    <message>
        <source>%1 has no prices in LiteLLM&apos;s layout (input_cost_per_token, output_cost_per_token).</source>
        <translation>%1 中没有 LiteLLM 格式的价格（input_cost_per_token、output_cost_per_token）。</translation>
    </message>
    <message>
        <source>Expected a table of settings, written under a [heading] or in { braces }.</source>
        <translation>应为设置表，写在 [表名] 之下或 { 花括号 } 之内。</translation>
    </message>
    <message>
        <source>Expected true or false, without quotes.</source>
        <translation>应为 true 或 false，不加引号。</translation>
    </message>
    <message>
        <source>Expected a whole number from %1 to %2.</source>
        <translation>应为 %1 到 %2 之间的整数。</translation>
    </message>
    <message>
        <source>Expected a number from %1 to %2.</source>
        <translation>应为 %1 到 %2 之间的数字。</translation>
    </message>
    <message>
        <source>Expected a duration with its unit, such as &quot;250ms&quot;, &quot;1.5s&quot; or &quot;2m&quot;.</source>
        <translation>应为带单位的时长，如 &quot;250ms&quot;、&quot;1.5s&quot; 或 &quot;2m&quot;。</translation>
    </message>
    <message>
        <source>Expected a duration from %1 to a year.</source>
        <translation>应为 %1 到一年之间的时长。</translation>
    </message>
    <message>
        <source>Expected text in quotes.</source>
        <translation>应为带引号的文本。</translation>
    </message>
    <message>
        <source>Expected one of: %1.</source>
        <translation>应为以下之一：%1。</translation>
    </message>
    <message>
        <source>Expected a number, a range such as &quot;100..500&quot;, or { mean = 200, stddev = 50 }.</source>
        <translation>应为数字、&quot;100..500&quot; 这样的范围，或 { mean = 200, stddev = 50 }。</translation>
    </message>
    <message>
        <source>Expected a duration such as &quot;2s&quot;, or a percentile from &quot;p50&quot; to &quot;p99.9&quot;.</source>
        <translation>应为 &quot;2s&quot; 这样的时长，或 &quot;p50&quot; 到 &quot;p99.9&quot; 之间的百分位。</translation>
    </message>
    <message>
        <source>Expected a status from 300 to 599, or one of: %1.</source>
        <translation>应为 300 到 599 之间的状态码，或以下之一：%1。</translation>
    </message>
    <message>
        <source>A header cannot have this name, or Breakwater must set it itself.</source>
        <translation>请求头不能使用此名称，或该请求头必须由 Breakwater 自行设置。</translation>
    </message>
    <message>
        <source>Breakwater sets this field itself, from the model and prompt settings.</source>
        <translation>此字段由 Breakwater 根据模型和提示词设置自行填写。</translation>
    </message>
    <message>
        <source>This is required.</source>
        <translation>此项必填。</translation>
    </message>
    <message>
        <source>Unknown key.</source>
        <translation>未知的配置项。</translation>
    </message>
    <message>
        <source>Expected a list of tables, each under a [[heading]] with double brackets.</source>
        <translation>应为表的列表，每个表写在双方括号的 [[表名]] 之下。</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>To open the connection, TLS included.</source>
        <translation>建立连接的时限，含 TLS 握手。</translation>
    </message>
    <message>
        <source>For a stream&apos;s first output. Keep-alive comments do not count.</source>
        <translation>等待流首次输出的时限。保活注释不算输出。</translation>
    </message>
    <message>
        <source>Between tokens</source>
        <translation>token 间隔</translation>
    </message>
    <message>
        <source>The longest silence within a stream.</source>
        <translation>流中允许的最长静默时间。</translation>
    </message>
    <message>
        <source>Whole attempt</source>
        <translation>单次尝试</translation>
    </message>
    <message>
        <source>Retries</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>The most retries on each model.</source>
        <translation>每个模型的最大重试次数。</translation>
    </message>
    <message>
        <source>Backoff</source>
        <translation>退避</translation>
    </message>
    <message>
        <source>Wait n is base, base × n, or base × factor^(n − 1); it is capped, then jittered.</source>
        <translation>第 n 次等待为首次等待、首次等待 × n 或首次等待 × 倍数^(n − 1)；先封顶，再加抖动。</translation>
    </message>
    <message>
        <source>First wait</source>
        <translation>首次等待</translation>
    </message>
    <message>
        <source>The wait before the first retry, before jitter.</source>
        <translation>第一次重试前的等待时间，不含抖动。</translation>
    </message>
    <message>
        <source>Jitter</source>
        <translation>抖动</translation>
    </message>
    <message>
        <source>Spreads each wait: proportional ±25%, equal 50–100%, full 0–100%, downward 75–100%, decorrelated up to three times the last.</source>
        <translation>打散每次等待：按比例 ±25%，半抖动 50–100%，全抖动 0–100%，只向下 75–100%，去相关最多为上一次的三倍。</translation>
    </message>
    <message>
        <source>Factor</source>
        <translation>倍数</translation>
    </message>
    <message>
        <source>How fast exponential waits grow.</source>
        <translation>指数退避的增长速度。</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>The cap on a wait, before jitter.</source>
        <translation>单次等待的上限，不含抖动。</translation>
    </message>
    <message>
        <source>Wait after 429</source>
        <translation>429 后等待</translation>
    </message>
    <message>
        <source>The least wait after a 429 that names none.</source>
        <translation>429 未指明等待时间时的最短等待。</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>重试预算</translation>
    </message>
    <message>
        <source>A model&apos;s retries in the last 10 s, as a share of its first attempts; false for no budget.</source>
        <translation>模型最近 10 秒内重试数与首次尝试数之比的上限；false 表示不设预算。</translation>
    </message>
    <message>
        <source>Budget floor</source>
        <translation>保底预算</translation>
    </message>
    <message>
        <source>Retries allowed in 10 s on top of that share.</source>
        <translation>在该比例之外，每 10 秒额外允许的重试次数。</translation>
    </message>
    <message>
        <source>Retry broken streams</source>
        <translation>断流后重试</translation>
    </message>
    <message>
        <source>Start again after output has begun. Otherwise a partial answer is final.</source>
        <translation>输出开始后仍可从头重试。否则不完整的回答即为最终结果。</translation>
    </message>
    <message>
        <source>Rules</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Use breakers</source>
        <translation>启用熔断器</translation>
    </message>
    <message>
        <source>Stop sending to a model that keeps failing.</source>
        <translation>停止向持续失败的模型发送请求。</translation>
    </message>
    <message>
        <source>Failures in a row</source>
        <translation>连续失败次数</translation>
    </message>
    <message>
        <source>Open for</source>
        <translation>熔断时长</translation>
    </message>
    <message>
        <source>Failure rate</source>
        <translation>失败率</translation>
    </message>
    <message>
        <source>Opens at this share of failures in the window, in place of failures in a row.</source>
        <translation>窗口内失败率达到此值时打开，取代连续失败次数。</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>统计窗口</translation>
    </message>
    <message>
        <source>The time over which the failure rate is taken.</source>
        <translation>统计失败率的时间范围。</translation>
    </message>
    <message>
        <source>Minimum calls</source>
        <translation>最少调用数</translation>
    </message>
    <message>
        <source>The failure rate counts only with this many results in the window.</source>
        <translation>窗口内的结果达到此数量，失败率才生效。</translation>
    </message>
    <message>
        <source>Probes</source>
        <translation>探测数</translation>
    </message>
    <message>
        <source>Attempts in flight at once while half-open.</source>
        <translation>半开状态下同时进行的尝试数。</translation>
    </message>
    <message>
        <source>Successes to close</source>
        <translation>恢复所需成功数</translation>
    </message>
    <message>
        <source>Requests a minute</source>
        <translation>每分钟请求数</translation>
    </message>
    <message>
        <source>The most attempts sent to each model in a minute.</source>
        <translation>每分钟发往每个模型的最大尝试数。</translation>
    </message>
    <message>
        <source>Tokens a minute</source>
        <translation>每分钟 token</translation>
    </message>
    <message>
        <source>The most tokens sent to each model in a minute.</source>
        <translation>每分钟发往每个模型的最大 token 数。</translation>
    </message>
    <message>
        <source>At once</source>
        <translation>最大并发</translation>
    </message>
    <message>
        <source>The most attempts in flight on each model.</source>
        <translation>每个模型同时进行的最大尝试数。</translation>
    </message>
    <message>
        <source>Adapt to 429s</source>
        <translation>自适应限流</translation>
    </message>
    <message>
        <source>Slow down on 429s and rate-limit headers, then creep back.</source>
        <translation>根据 429 和限流响应头减速，再缓慢回升。</translation>
    </message>
    <message>
        <source>Algorithm</source>
        <translation>算法</translation>
    </message>
    <message>
        <source>A token bucket spaces attempts evenly; a sliding window counts the last 60 s.</source>
        <translation>令牌桶使尝试均匀间隔；滑动窗口统计最近 60 秒。</translation>
    </message>
    <message>
        <source>Burst</source>
        <translation>突发量</translation>
    </message>
    <message>
        <source>Requests that the token bucket lets go at once.</source>
        <translation>令牌桶一次可放行的请求数。</translation>
    </message>
    <message>
        <source>Tokens counted</source>
        <translation>token 计数方式</translation>
    </message>
    <message>
        <source>reserved: input plus the output limit, as OpenAI counts. used: what the answer took.</source>
        <translation>按预留量：输入加输出上限，与 OpenAI 的算法一致。按实际用量：回答的实际用量。</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>队列长度</translation>
    </message>
    <message>
        <source>Requests that may wait for each model&apos;s limits.</source>
        <translation>每个模型因限流而可排队等待的请求数。</translation>
    </message>
    <message>
        <source>Max queue time</source>
        <translation>最长排队</translation>
    </message>
    <message>
        <source>A request that has waited this long leaves the queue.</source>
        <translation>请求等待达到此时长即离开队列。</translation>
    </message>
    <message>
        <source>Fall back</source>
        <translation>启用回退</translation>
    </message>
    <message>
        <source>Move down the list of models when one fails.</source>
        <translation>模型失败时按列表顺序换用下一个。</translation>
    </message>
    <message>
        <source>Routing</source>
        <translation>路由</translation>
    </message>
    <message>
        <source>Which model goes first. By success rate or speed, one request in twenty probes the others.</source>
        <translation>决定优先使用哪个模型。按成功率或速度路由时，每 20 个请求中有 1 个用于探测其他模型。</translation>
    </message>
    <message>
        <source>Move on after a 429</source>
        <translation>429 后换模型</translation>
    </message>
    <message>
        <source>A 429 moves to the next model at once, if there is one.</source>
        <translation>遇到 429 时，如有下一个模型则立即换用。</translation>
    </message>
    <message>
        <source>Spill after</source>
        <translation>溢出等待</translation>
    </message>
    <message>
        <source>Move to the next model if a limiter would hold the request longer than this.</source>
        <translation>若请求会被限流器阻塞超过此时长，则换用下一个模型。</translation>
    </message>
    <message>
        <source>Use the last good answer</source>
        <translation>使用上次成功回答</translation>
    </message>
    <message>
        <source>When all fails, give the last good answer to the same messages.</source>
        <translation>全部失败时，返回相同消息上一次成功的回答。</translation>
    </message>
    <message>
        <source>Fixed answer</source>
        <translation>固定回答</translation>
    </message>
    <message>
        <source>When all fails, give this text.</source>
        <translation>全部失败时，返回这段文本。</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>The settings that all other policy keys override.</source>
        <translation>基础设置，其他策略配置项都在其上覆盖。</translation>
    </message>
    <message>
        <source>Deadline</source>
        <translation>总时限</translation>
    </message>
    <message>
        <source>Max attempts</source>
        <translation>最多尝试次数</translation>
    </message>
    <message>
        <source>For a request, over all models.</source>
        <translation>单个请求在所有模型上的合计。</translation>
    </message>
    <message>
        <source>Hedge after</source>
        <translation>对冲等待</translation>
    </message>
    <message>
        <source>With no first token by then, race a second attempt. A duration, or a percentile such as p95.</source>
        <translation>到时仍无首 token，则并行发起第二次尝试。可填时长，或 p95 这样的百分位。</translation>
    </message>
    <message>
        <source>Share identical requests</source>
        <translation>合并相同请求</translation>
    </message>
    <message>
        <source>Identical requests share one call, and its answer.</source>
        <translation>相同的请求共用一次调用及其回答。</translation>
    </message>
    <message>
        <source>Keep answers for</source>
        <translation>回答保留时长</translation>
    </message>
    <message>
        <source>How long a shared answer is given again.</source>
        <translation>共用的回答可被复用多久。</translation>
    </message>
    <message>
        <source>Trim to tokens</source>
        <translation>裁剪至 token 数</translation>
    </message>
    <message>
        <source>Drop the oldest turns until the input fits. System messages and the last turn stay.</source>
        <translation>丢弃最早的轮次，直到输入不超限。系统消息和最后一轮始终保留。</translation>
    </message>
    <message>
        <source>Keep last turns</source>
        <translation>保留最近轮数</translation>
    </message>
    <message>
        <source>Keep at most this many turns, each a user message and what follows it.</source>
        <translation>最多保留的轮数，每轮包括一条用户消息及其后续内容。</translation>
    </message>
    <message>
        <source>Input price</source>
        <translation>输入价格</translation>
    </message>
    <message>
        <source>For a million fresh input tokens.</source>
        <translation>每百万未缓存输入 token 的价格。</translation>
    </message>
    <message>
        <source>Output price</source>
        <translation>输出价格</translation>
    </message>
    <message>
        <source>For a million output tokens.</source>
        <translation>每百万输出 token 的价格。</translation>
    </message>
    <message>
        <source>Cached input</source>
        <translation>缓存输入</translation>
    </message>
    <message>
        <source>For a million tokens read from the provider&apos;s cache. Otherwise the input price.</source>
        <translation>从服务商缓存读取每百万 token 的价格。默认同输入价格。</translation>
    </message>
    <message>
        <source>Cache write</source>
        <translation>缓存写入</translation>
    </message>
    <message>
        <source>For a million tokens written to the provider&apos;s cache. Otherwise the input price.</source>
        <translation>向服务商缓存写入每百万 token 的价格。默认同输入价格。</translation>
    </message>
    <message>
        <source>Cache write, 1 h</source>
        <translation>1 小时缓存写入</translation>
    </message>
    <message>
        <source>For a million tokens cached for an hour. Otherwise the cache write price.</source>
        <translation>每百万 token 缓存一小时的价格。默认同缓存写入价格。</translation>
    </message>
    <message>
        <source>Reasoning price</source>
        <translation>推理价格</translation>
    </message>
    <message>
        <source>For a million reasoning tokens. Otherwise the output price.</source>
        <translation>每百万推理 token 的价格。默认同输出价格。</translation>
    </message>
    <message>
        <source>URL</source>
        <translation>URL</translation>
    </message>
    <message>
        <source>The base URL, or mock for the built-in provider. A bare host gains /v1; a full …/chat/completions is understood.</source>
        <translation>基础 URL，或填 mock 使用内置模拟服务。只填主机会自动补上 /v1；也可填完整的 …/chat/completions。</translation>
    </message>
    <message>
        <source>API</source>
        <translation>API</translation>
    </message>
    <message>
        <source>Key variable</source>
        <translation>密钥变量</translation>
    </message>
    <message>
        <source>Headers</source>
        <translation>请求头</translation>
    </message>
    <message>
        <source>Extra request headers. Write ${NAME} to take a value from the environment.</source>
        <translation>额外的请求头。写 ${NAME} 可从环境变量取值。</translation>
    </message>
    <message>
        <source>http://host:port, socks5://host:port, or none. Otherwise the usual environment variables, except for loopback.</source>
        <translation>http://host:port、socks5://host:port 或 none。默认使用常规环境变量，回环地址除外。</translation>
    </message>
    <message>
        <source>CA certificate</source>
        <translation>私有 CA</translation>
    </message>
    <message>
        <source>A PEM file of authorities to trust as well. Certificates are always checked.</source>
        <translation>额外信任的 CA 的 PEM 文件。证书始终会校验。</translation>
    </message>
    <message>
        <source>Output limit field</source>
        <translation>输出上限字段</translation>
    </message>
    <message>
        <source>auto sends max_completion_tokens to OpenAI, Azure and OpenAI&apos;s reasoning models, and max_tokens to others.</source>
        <translation>“自动”对 OpenAI、Azure 及 OpenAI 的推理模型发送 max_completion_tokens，对其他发送 max_tokens。</translation>
    </message>
    <message>
        <source>Transport</source>
        <translation>传输方式</translation>
    </message>
    <message>
        <source>auto uses Breakwater&apos;s own sockets unless there is a proxy or HTTP/2; qt always uses Qt&apos;s HTTP stack.</source>
        <translation>“自动”在没有代理和 HTTP/2 时使用 Breakwater 自己的套接字；qt 始终使用 Qt 的 HTTP 栈。</translation>
    </message>
    <message>
        <source>Ask for usage in streams</source>
        <translation>流式返回用量</translation>
    </message>
    <message>
        <source>Sends stream_options.include_usage. Turn it off for a server that refuses it.</source>
        <translation>发送 stream_options.include_usage。服务器不接受时请关闭。</translation>
    </message>
    <message>
        <source>Use HTTP/2</source>
        <translation>使用 HTTP/2</translation>
    </message>
    <message>
        <source>Offer HTTP/2 to an https server.</source>
        <translation>与 https 服务器协商使用 HTTP/2。</translation>
    </message>
    <message>
        <source>The name sent to the provider.</source>
        <translation>发送给服务商的名称。</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>标签</translation>
    </message>
    <message>
        <source>Reasoning model</source>
        <translation>推理模型</translation>
    </message>
    <message>
        <source>Raises the default timeouts to 240 s and the deadline to 600 s. Otherwise from the price table.</source>
        <translation>将默认超时提高到 240 秒，总时限提高到 600 秒。默认取自价格表。</translation>
    </message>
    <message>
        <source>Max output</source>
        <translation>最大输出</translation>
    </message>
    <message>
        <source>Above</source>
        <translation>输入超过</translation>
    </message>
    <message>
        <source>A request with more input tokens than this takes these prices throughout.</source>
        <translation>输入 token 超过此数的请求，全部按这组价格计费。</translation>
    </message>
    <message>
        <source>Long-context prices</source>
        <translation>长上下文价格</translation>
    </message>
    <message>
        <source>Other prices for requests with long inputs.</source>
        <translation>长输入请求适用的另一组价格。</translation>
    </message>
    <message>
        <source>Price source</source>
        <translation>价格来源</translation>
    </message>
    <message>
        <source>Where the price came from, for the reports.</source>
        <translation>价格的出处，用于报告。</translation>
    </message>
    <message>
        <source>The mock&apos;s median time to first token.</source>
        <translation>模拟服务首 token 耗时的中位数。</translation>
    </message>
    <message>
        <source>The time from one token to the next.</source>
        <translation>相邻两个 token 之间的时间。</translation>
    </message>
    <message>
        <source>Error rate</source>
        <translation>错误率</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>离散度</translation>
    </message>
    <message>
        <source>Sigma of the log-normal on the time to first token; 0 is exact.</source>
        <translation>首 token 耗时的对数正态分布的 sigma；0 表示固定不变。</translation>
    </message>
    <message>
        <source>Slots</source>
        <translation>并发槽位</translation>
    </message>
    <message>
        <source>Answers made at once. Others queue, so overload feeds itself.</source>
        <translation>可同时生成的回答数。其余请求排队，因此过载会自我加剧。</translation>
    </message>
    <message>
        <source>When the incident begins, from the start of the run.</source>
        <translation>故障开始的时刻，从运行开始算起。</translation>
    </message>
    <message>
        <source>For</source>
        <translation>持续</translation>
    </message>
    <message>
        <source>How long it lasts. Otherwise to the end.</source>
        <translation>持续多久。默认持续到结束。</translation>
    </message>
    <message>
        <source>Fault</source>
        <translation>故障类型</translation>
    </message>
    <message>
        <source>The label of the model that it strikes. Otherwise all.</source>
        <translation>受影响模型的标签。默认为全部。</translation>
    </message>
    <message>
        <source>The share of attempts that it strikes.</source>
        <translation>受影响的尝试所占比例。</translation>
    </message>
    <message>
        <source>Slowdown</source>
        <translation>减速倍数</translation>
    </message>
    <message>
        <source>For the slow fault: how many times longer the first token takes.</source>
        <translation>用于“缓慢”故障：首 token 耗时变为原来的多少倍。</translation>
    </message>
    <message>
        <source>Retry-After</source>
        <translation>Retry-After</translation>
    </message>
    <message>
        <source>For a status: the wait that the answer names.</source>
        <translation>用于状态码故障：响应中指明的等待时间。</translation>
    </message>
    <message>
        <source>Trace file</source>
        <translation>流量记录文件</translation>
    </message>
    <message>
        <source>A CSV or JSONL request log, whose times and token sizes are replayed.</source>
        <translation>CSV 或 JSONL 请求日志，将按其中的时间和 token 数回放。</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>倍速</translation>
    </message>
    <message>
        <source>10 replays the trace ten times as fast.</source>
        <translation>10 表示以十倍速回放流量记录。</translation>
    </message>
    <message>
        <source>From</source>
        <translation>从</translation>
    </message>
    <message>
        <source>Skip the trace before this time, counted from its first row.</source>
        <translation>跳过流量记录中此时刻之前的部分，从第一行算起。</translation>
    </message>
    <message>
        <source>To</source>
        <translation>到</translation>
    </message>
    <message>
        <source>Skip the trace from this time on, counted from its first row.</source>
        <translation>跳过流量记录中此时刻及之后的部分，从第一行算起。</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>For a file that is not UTF-8, such as gbk.</source>
        <translation>用于非 UTF-8 的文件，如 gbk。</translation>
    </message>
    <message>
        <source>Time unit</source>
        <translation>时间单位</translation>
    </message>
    <message>
        <source>Of times that are plain numbers. auto goes by the layout, the heading, or the size of an epoch time.</source>
        <translation>纯数字时间的单位。“自动”根据文件格式、列名或时间戳的大小判断。</translation>
    </message>
    <message>
        <source>Date order</source>
        <translation>日期顺序</translation>
    </message>
    <message>
        <source>For dates such as 01/02/2025: day first, or month first.</source>
        <translation>用于 01/02/2025 这类日期：日在前还是月在前。</translation>
    </message>
    <message>
        <source>The heading or JSON field, if it is not a usual one.</source>
        <translation>列名或 JSON 字段名；常见名称无需填写。</translation>
    </message>
    <message>
        <source>Time column</source>
        <translation>时间列</translation>
    </message>
    <message>
        <source>Input column</source>
        <translation>输入列</translation>
    </message>
    <message>
        <source>Output column</source>
        <translation>输出列</translation>
    </message>
    <message>
        <source>Request id column</source>
        <translation>请求 ID 列</translation>
    </message>
    <message>
        <source>Status column</source>
        <translation>状态列</translation>
    </message>
    <message>
        <source>Latency column</source>
        <translation>延迟列</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Shown in reports and history. Otherwise the file&apos;s name.</source>
        <translation>显示在报告和历史中。默认为文件名。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>The same seed gives the same arrivals, jitter and faults.</source>
        <translation>种子相同，则请求到达、抖动和故障都相同。</translation>
    </message>
    <message>
        <source>Currency</source>
        <translation>货币</translation>
    </message>
    <message>
        <source>Of the prices in this scenario and of the reports, such as USD or CNY.</source>
        <translation>本场景的价格及报告所用的货币，如 USD 或 CNY。</translation>
    </message>
    <message>
        <source>One USD buys</source>
        <translation>美元汇率</translation>
    </message>
    <message>
        <source>Converts list prices and the default spend cap into another currency.</source>
        <translation>用于将官方标价和默认花费上限换算成其他货币。</translation>
    </message>
    <message>
        <source>Price file</source>
        <translation>价格文件</translation>
    </message>
    <message>
        <source>LiteLLM&apos;s price JSON, consulted before the built-in table.</source>
        <translation>LiteLLM 的价格 JSON，优先于内置价格表。</translation>
    </message>
    <message>
        <source>Only answers within this limit count toward goodput.</source>
        <translation>只有不超过此上限的回答才计入有效吞吐。</translation>
    </message>
    <message>
        <source>Good latency</source>
        <translation>合格延迟</translation>
    </message>
    <message>
        <source>Good TTFT</source>
        <translation>合格 TTFT</translation>
    </message>
    <message>
        <source>Good TPOT</source>
        <translation>合格 TPOT</translation>
    </message>
    <message>
        <source>How long the ramp takes; 0s is a step.</source>
        <translation>爬坡所用的时间；0s 表示阶跃。</translation>
    </message>
    <message>
        <source>To rate</source>
        <translation>目标速率</translation>
    </message>
    <message>
        <source>Requests a second at the end of the ramp.</source>
        <translation>爬坡结束时的每秒请求数。</translation>
    </message>
    <message>
        <source>Users</source>
        <translation>并发用户</translation>
    </message>
    <message>
        <source>Each sends again once it has its answer (a closed loop).</source>
        <translation>每个用户收到回答后再发下一个请求（闭环）。</translation>
    </message>
    <message>
        <source>Think time</source>
        <translation>思考时间</translation>
    </message>
    <message>
        <source>A user&apos;s pause between requests; at least 1 s after a request that sent nothing.</source>
        <translation>用户两次请求之间的停顿；请求未能发出时至少停顿 1 秒。</translation>
    </message>
    <message>
        <source>Ramps</source>
        <translation>爬坡</translation>
    </message>
    <message>
        <source>Straight ramps of the rate, starting from 0.</source>
        <translation>速率线性变化，从 0 开始。</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>When arrivals end. No default where requests, ramps or a trace set the end.</source>
        <translation>何时停止发起请求。若已由请求数、爬坡或流量记录决定结束时间，则没有默认值。</translation>
    </message>
    <message>
        <source>End after this many requests.</source>
        <translation>发起这么多请求后结束。</translation>
    </message>
    <message>
        <source>Spend cap</source>
        <translation>花费上限</translation>
    </message>
    <message>
        <source>Arrivals</source>
        <translation>到达分布</translation>
    </message>
    <message>
        <source>Random, evenly spaced, or random in bursts.</source>
        <translation>随机、等间隔或随机突发。</translation>
    </message>
    <message>
        <source>Gamma shape</source>
        <translation>伽马形状参数</translation>
    </message>
    <message>
        <source>For gamma arrivals: below 1 is burstier than Poisson, above 1 more even.</source>
        <translation>用于伽马分布：小于 1 比泊松分布更突发，大于 1 则更均匀。</translation>
    </message>
    <message>
        <source>Requests due this early count in tokens and cost only.</source>
        <translation>计划时刻在此期间的请求只计入 token 数和费用。</translation>
    </message>
    <message>
        <source>The size of generated prompts: a number, a range such as 100..500, or { mean = 200, stddev = 50 }.</source>
        <translation>生成的提示词的大小：数字、100..500 这样的范围，或 { mean = 200, stddev = 50 }。</translation>
    </message>
    <message>
        <source>The expected answer, in the same forms. It is also the limit sent, unless that is set.</source>
        <translation>预期的回答长度，写法同上。未另设输出上限时，也作为输出上限发送。</translation>
    </message>
    <message>
        <source>Own text</source>
        <translation>自定义文本</translation>
    </message>
    <message>
        <source>Sent in place of generated text.</source>
        <translation>代替生成的文本发送。</translation>
    </message>
    <message>
        <source>Stream the answers</source>
        <translation>流式回答</translation>
    </message>
    <message>
        <source>Without streaming there is no time to first token.</source>
        <translation>不使用流式就没有首 token 耗时。</translation>
    </message>
    <message>
        <source>Prompt file</source>
        <translation>提示词文件</translation>
    </message>
    <message>
        <source>System message</source>
        <translation>系统消息</translation>
    </message>
    <message>
        <source>Sent before every prompt.</source>
        <translation>在每条提示词之前发送。</translation>
    </message>
    <message>
        <source>Output limit</source>
        <translation>输出上限</translation>
    </message>
    <message>
        <source>The most tokens that an answer may have.</source>
        <translation>单个回答的最大 token 数。</translation>
    </message>
    <message>
        <source>Shared prefix</source>
        <translation>公共前缀</translation>
    </message>
    <message>
        <source>Generated tokens that begin every prompt alike, on top of its size, for providers&apos; caches to hit.</source>
        <translation>在每条提示词开头额外加上的相同生成 token，不计入其大小，用于命中服务商的缓存。</translation>
    </message>
    <message>
        <source>Make each prompt unique</source>
        <translation>提示词唯一化</translation>
    </message>
    <message>
        <source>A short marker, new for each conversation and run, defeats providers&apos; caches. Dedup ignores it.</source>
        <translation>每个对话、每次运行都加一个新的短标记，以避开服务商的缓存。去重时会忽略它。</translation>
    </message>
    <message>
        <source>Extra fields</source>
        <translation>额外字段</translation>
    </message>
    <message>
        <source>More fields for the request body, such as temperature.</source>
        <translation>请求体的其他字段，如 temperature。</translation>
    </message>
    <message>
        <source>On</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>The figure to watch. breaker_open needs no limit.</source>
        <translation>要监测的指标。“已熔断”无需触发值。</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>触发值</translation>
    </message>
    <message>
        <source>It fires when the success rate is below this, or another figure above it.</source>
        <translation>成功率低于此值，或其他指标高于此值时触发。</translation>
    </message>
    <message>
        <source>The moving time over which the figure is taken.</source>
        <translation>统计该指标的滑动时间范围。</translation>
    </message>
    <message>
        <source>Minimum requests</source>
        <translation>最少请求数</translation>
    </message>
    <message>
        <source>Rates and percentiles count only with this many requests in the window.</source>
        <translation>窗口内的请求达到此数量，比率和百分位才生效。</translation>
    </message>
    <message>
        <source>Resolve after</source>
        <translation>恢复等待</translation>
    </message>
    <message>
        <source>How long all must be well before it resolves.</source>
        <translation>持续正常多久后告警才恢复。</translation>
    </message>
    <message>
        <source>Alerts</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>Rules over a moving window. Each fires once and resolves once.</source>
        <translation>基于滑动窗口的规则。每条规则触发和恢复时各通知一次。</translation>
    </message>
    <message>
        <source>Webhook</source>
        <translation>Webhook</translation>
    </message>
    <message>
        <source>Alerts are posted to this URL. Write ${NAME} to take it from the environment.</source>
        <translation>告警将发送到此 URL。写 ${NAME} 可从环境变量取值。</translation>
    </message>
    <message>
        <source>Webhook format</source>
        <translation>Webhook 格式</translation>
    </message>
    <message>
        <source>The shape of the message that is posted.</source>
        <translation>所发送消息的格式。</translation>
    </message>
    <message>
        <source>Probe every</source>
        <translation>探测间隔</translation>
    </message>
    <message>
        <source>The time between probes of each model, when watching.</source>
        <translation>监测时，对每个模型两次探测之间的时间。</translation>
    </message>
    <message>
        <source>Gateway port</source>
        <translation>网关端口</translation>
    </message>
    <message>
        <source>Where the gateway listens; 0 takes any free port.</source>
        <translation>网关监听的端口；0 表示任选空闲端口。</translation>
    </message>
    <message>
        <source>Gateway address</source>
        <translation>网关地址</translation>
    </message>
    <message>
        <source>Any address but loopback needs an access token.</source>
        <translation>非回环地址都需要访问令牌。</translation>
    </message>
    <message>
        <source>Access token variable</source>
        <translation>访问令牌变量</translation>
    </message>
    <message>
        <source>The environment variable that holds the token which callers must send as their key.</source>
        <translation>存放访问令牌的环境变量，调用方须将该令牌作为密钥发送。</translation>
    </message>
    <message>
        <source>Expected a URL such as https://api.openai.com/v1, or mock.</source>
        <translation>应为 https://api.openai.com/v1 这样的 URL，或 mock。</translation>
    </message>
    <message>
        <source>A secret in the URL would end up in reports. Give it as the key or in a header.</source>
        <translation>URL 中的机密信息会出现在报告里。请改用密钥或请求头提供。</translation>
    </message>
    <message>
        <source>Put the name of your Azure resource in place of RESOURCE.</source>
        <translation>请将 RESOURCE 替换为你的 Azure 资源名称。</translation>
    </message>
    <message>
        <source>Expected a three-letter code, such as USD or CNY.</source>
        <translation>应为三个字母的代码，如 USD 或 CNY。</translation>
    </message>
    <message>
        <source>Give a prompt text or a prompt file, not both.</source>
        <translation>提示词文本和提示词文件只能二选一。</translation>
    </message>
    <message>
        <source>A scenario can have at most %1 models.</source>
        <translation>一个场景最多可有 %1 个模型。</translation>
    </message>
    <message>
        <source>Name the model, as the provider spells it.</source>
        <translation>请填写模型名称，拼写须与服务商一致。</translation>
    </message>
    <message>
        <source>Two models are called &quot;%1&quot;. Give one a label.</source>
        <translation>有两个模型都叫 &quot;%1&quot;。请为其中一个设置标签。</translation>
    </message>
    <message>
        <source>A price needs both input and output, for a million tokens each.</source>
        <translation>价格须同时包含输入（input）和输出（output），均按每百万 token 计。</translation>
    </message>
    <message>
        <source>The list price of %1 is in USD. Say how many %2 one USD buys, or give the model a price.</source>
        <translation>%1 的官方标价以 USD 计。请填写 1 USD 可兑换多少 %2，或为该模型设置价格。</translation>
    </message>
    <message>
        <source>This name is taken by a preset. Choose another.</source>
        <translation>此名称已被预设占用。请另选一个。</translation>
    </message>
    <message>
        <source>Give only one of rate, users, stages and trace.</source>
        <translation>rate、users、stages 和 trace 只能设置其中一个。</translation>
    </message>
    <message>
        <source>The warm-up is part of the duration, so it must be shorter.</source>
        <translation>预热是总时长的一部分，因此必须短于总时长。</translation>
    </message>
    <message>
        <source>Every ramp has a rate of 0, so nothing would be sent.</source>
        <translation>每段爬坡的速率都是 0，不会发送任何请求。</translation>
    </message>
    <message>
        <source>A trace sets the size of each prompt, so it cannot go with a prompt text or file.</source>
        <translation>流量记录已决定每条提示词的大小，不能与提示词文本或文件同时使用。</translation>
    </message>
    <message>
        <source>A spend cap needs a price for %1. Give it one; 0 means free.</source>
        <translation>设置花费上限需要 %1 的价格。请为它设置价格；0 表示免费。</translation>
    </message>
    <message>
        <source>A label with a dot needs quotes: [mock.models.&quot;%1&quot;].</source>
        <translation>含点号的标签需要加引号：[mock.models.&quot;%1&quot;]。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a preset or a variant. Expected one of: %2.</source>
        <translation>&quot;%1&quot; 不是预设或变体。应为以下之一：%2。</translation>
    </message>
    <message>
        <source>--set takes KEY=VALUE, as in --set policy.retry.max_retries=5.</source>
        <translation>--set 的格式为 KEY=VALUE，如 --set policy.retry.max_retries=5。</translation>
    </message>
    <message>
        <source>Say which item of the list, from 0 to %1, as in model.0.name.</source>
        <translation>请指明列表中的第几项（0 到 %1），如 model.0.name。</translation>
    </message>
    <message>
        <source>Nested more than %1 levels deep.</source>
        <translation>嵌套超过了 %1 层。</translation>
    </message>
    <message>
        <source>No setting takes a date, a time of day, inf or nan. Put text in quotes.</source>
        <translation>没有设置项接受日期、时刻、inf 或 nan。文本请加引号。</translation>
    </message>
    <message>
        <source>Text and durations need quotes, as in duration = &quot;30s&quot;.</source>
        <translation>文本和时长需要加引号，如 duration = &quot;30s&quot;。</translation>
    </message>
    <message>
        <source>Cannot write %1: the disk is full or failing. Other runs are not affected.</source>
        <translation>无法写入 %1：磁盘已满或出现故障。其他运行记录不受影响。</translation>
    </message>
    <message>
        <source>Cannot use %1: %2.</source>
        <translation>无法使用 %1：%2。</translation>
    </message>
    <message>
        <source>%1 is damaged, or is not a Breakwater run. Other runs are not affected.</source>
        <translation>%1 已损坏，或不是 Breakwater 的运行记录。其他运行记录不受影响。</translation>
    </message>
    <message>
        <source>completed</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>interrupted</source>
        <translation>已中止</translation>
    </message>
    <message>
        <source>spend cap</source>
        <translation>达到花费上限</translation>
    </message>
    <message>
        <source>refused</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>unreadable</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>load test</source>
        <translation>压测</translation>
    </message>
    <message>
        <source>gateway</source>
        <translation>网关</translation>
    </message>
    <message>
        <source>watch</source>
        <translation>监测</translation>
    </message>
    <message>
        <source>playground</source>
        <translation>调试台</translation>
    </message>
    <message>
        <source>simulated</source>
        <translation>仿真</translation>
    </message>
    <message>
        <source>No run is stored in %1.</source>
        <translation>%1 中没有运行记录。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; does not name one stored run. &quot;breakwater-cli history&quot; lists them.</source>
        <translation>&quot;%1&quot; 无法确定唯一的运行记录。可用 &quot;breakwater-cli history&quot; 列出记录。</translation>
    </message>
    <message>
        <source>This run is still under way. Stop it first.</source>
        <translation>此运行仍在进行。请先停止。</translation>
    </message>
    <message>
        <source>Cannot delete %1: %2.</source>
        <translation>无法删除 %1：%2。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Started</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>%1 has no %2. Give the --out folders of runs made with --shard.</source>
        <translation>%1 中没有 %2。请提供用 --shard 运行时的 --out 文件夹。</translation>
    </message>
    <message>
        <source>%1 and %2 are not shards of the same test.</source>
        <translation>%1 和 %2 不是同一次测试的分片。</translation>
    </message>
    <message>
        <source>Shard %1 is given twice.</source>
        <translation>分片 %1 重复。</translation>
    </message>
    <message>
        <source>Shard %1 is missing.</source>
        <translation>缺少分片 %1。</translation>
    </message>
    <message>
        <source>Cannot write %1.</source>
        <translation>无法写入 %1。</translation>
    </message>
    <message>
        <source>Cannot store the run in %1: the folder cannot be written, or the disk is full. BREAKWATER_DATA names another.</source>
        <translation>无法将运行记录保存到 %1：文件夹不可写或磁盘已满。可用 BREAKWATER_DATA 指定其他文件夹。</translation>
    </message>
    <message>
        <source>%1 was written by a later version of Breakwater.</source>
        <translation>%1 由更高版本的 Breakwater 写入。</translation>
    </message>
    <message>
        <source>no answer yet</source>
        <translation>尚无回答</translation>
    </message>
    <message>
        <source>up</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>limited</source>
        <translation>被限流</translation>
    </message>
    <message>
        <source>down</source>
        <translation>不可用</translation>
    </message>
    <message>
        <source>A probe of each model every %1 costs at most %2 a day.</source>
        <translation>每 %1 探测一次各模型，每天最多花费 %2。</translation>
    </message>
    <message>
        <source>A probe of each model every %1. A price is unknown, so the daily cost is too.</source>
        <translation>每 %1 探测一次各模型。有价格未知，因此每日费用也未知。</translation>
    </message>
    <message>
        <source>The result of the latest attempt.</source>
        <translation>最近一次尝试的结果。</translation>
    </message>
    <message>
        <source>Uptime</source>
        <translation>可用率</translation>
    </message>
    <message>
        <source>The share of attempts that gave a complete answer.</source>
        <translation>给出完整回答的尝试所占比例。</translation>
    </message>
    <message>
        <source>Quota left</source>
        <translation>剩余配额</translation>
    </message>
    <message>
        <source>The smallest share left of any quota in the provider&apos;s latest headers.</source>
        <translation>服务商最新响应头中，各项配额剩余比例的最小值。</translation>
    </message>
    <message>
        <source>Expected a URL that begins with https:// or http://.</source>
        <translation>应为以 https:// 或 http:// 开头的 URL。</translation>
    </message>
    <message>
        <source>Save as PNG…</source>
        <translation>另存为 PNG…</translation>
    </message>
    <message>
        <source>Save as SVG…</source>
        <translation>另存为 SVG…</translation>
    </message>
    <message>
        <source>Save the chart</source>
        <translation>保存图表</translation>
    </message>
    <message>
        <source>The wait before each retry. The pale part is what jitter may or may not add.</source>
        <translation>每次重试前的等待时间。浅色部分是抖动可能增加的时间。</translation>
    </message>
    <message>
        <source>retry %1</source>
        <translation>重试 %1</translation>
    </message>
    <message>
        <source>Test connection</source>
        <translation>测试连接</translation>
    </message>
    <message>
        <source>Every model answers.</source>
        <translation>所有模型均能回答。</translation>
    </message>
    <message>
        <source>A step failed. Its line says what to do.</source>
        <translation>有步骤失败。处理方法见该行。</translation>
    </message>
    <message>
        <source>Testing %1…</source>
        <translation>正在测试 %1…</translation>
    </message>
    <message>
        <source>Choose a file</source>
        <translation>选择文件</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>限流</translation>
    </message>
    <message>
        <source>Timeouts</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>Fallback</source>
        <translation>回退</translation>
    </message>
    <message>
        <source>Hedging</source>
        <translation>对冲</translation>
    </message>
    <message>
        <source>Dedup</source>
        <translation>去重</translation>
    </message>
    <message>
        <source>Context trimming</source>
        <translation>上下文裁剪</translation>
    </message>
    <message>
        <source>Add a ramp</source>
        <translation>添加爬坡</translation>
    </message>
    <message>
        <source>Add a long-context price</source>
        <translation>添加长上下文价格</translation>
    </message>
    <message>
        <source>Add an alert</source>
        <translation>添加告警</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Built-in mock</source>
        <translation>内置模拟服务</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>if it has its own</source>
        <translation>如有单独的密钥</translation>
    </message>
    <message>
        <source>Provider</source>
        <translation>服务商</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>Checks each step on the way to each model, and sends it one tiny request.</source>
        <translation>逐步检查到每个模型的链路，并向其发送一个极小的请求。</translation>
    </message>
    <message>
        <source>Add a fallback</source>
        <translation>添加备用模型</translation>
    </message>
    <message>
        <source>model name</source>
        <translation>模型名称</translation>
    </message>
    <message>
        <source>Try it sooner</source>
        <translation>提高优先级</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列出</translation>
    </message>
    <message>
        <source>Asks the server for its models.</source>
        <translation>向服务器查询模型列表。</translation>
    </message>
    <message>
        <source>Other prices</source>
        <translation>其他价格</translation>
    </message>
    <message>
        <source>Its own endpoint</source>
        <translation>单独的端点</translation>
    </message>
    <message>
        <source>How the mock plays it</source>
        <translation>在模拟服务中的表现</translation>
    </message>
    <message>
        <source>Asking…</source>
        <translation>正在查询…</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>端点</translation>
    </message>
    <message>
        <source>Models, in fallback order</source>
        <translation>模型（按回退顺序）</translation>
    </message>
    <message>
        <source>Load</source>
        <translation>负载</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>Policy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Mock provider</source>
        <translation>模拟服务</translation>
    </message>
    <message>
        <source>Steady rate</source>
        <translation>恒定速率</translation>
    </message>
    <message>
        <source>Replay a trace</source>
        <translation>回放流量记录</translation>
    </message>
    <message>
        <source>all</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>to the end</source>
        <translation>直到结束</translation>
    </message>
    <message>
        <source>Add an incident</source>
        <translation>添加故障</translation>
    </message>
    <message>
        <source>Forecast (nothing is really spent)</source>
        <translation>预估（不产生实际花费）</translation>
    </message>
    <message>
        <source>Forecast, before retries</source>
        <translation>预估（不含重试）</translation>
    </message>
    <message>
        <source>Reading files…</source>
        <translation>正在读取文件…</translation>
    </message>
    <message>
        <source>Not ready to run</source>
        <translation>尚不能运行</translation>
    </message>
    <message>
        <source>Spend cap for each day</source>
        <translation>每日花费上限</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Spend cap: %1</source>
        <translation>花费上限：%1</translation>
    </message>
    <message>
        <source>Show me</source>
        <translation>定位</translation>
    </message>
    <message>
        <source>Press Start to send this load to your endpoint.</source>
        <translation>点击“开始”，向你的端点发送此负载。</translation>
    </message>
    <message>
        <source>Press Start to run this against the built-in mock provider. It needs no key and no network.</source>
        <translation>点击“开始”，对内置模拟服务运行此场景。无需密钥，也无需联网。</translation>
    </message>
    <message>
        <source>Drag over a chart to zoom in; right-click one to save it.</source>
        <translation>在图表上拖动可放大；右键点击可保存图表。</translation>
    </message>
    <message>
        <source>Scheduled while the breaker of %1 was %2</source>
        <translation>计划时刻处于 %1 %2期间</translation>
    </message>
    <message>
        <source>The state of each model&apos;s breaker. Click a span for its requests.</source>
        <translation>各模型熔断器的状态。点击某一段可查看其间的请求。</translation>
    </message>
    <message>
        <source>No errors</source>
        <translation>没有错误</translation>
    </message>
    <message>
        <source>Breaker changes, incidents and alerts appear here.</source>
        <translation>熔断器状态变化、故障和告警会显示在这里。</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Press Start</source>
        <translation>点击“开始”</translation>
    </message>
    <message>
        <source>Errors (%1)</source>
        <translation>错误（%1）</translation>
    </message>
    <message>
        <source>Every live run is stored here, with its scenario and never a key.</source>
        <translation>每次真实运行都连同场景保存在这里，但绝不保存密钥。</translation>
    </message>
    <message>
        <source>Compare two</source>
        <translation>对比两次运行</translation>
    </message>
    <message>
        <source>Calibrate the mock</source>
        <translation>校准模拟服务</translation>
    </message>
    <message>
        <source>Ctrl-click two runs to see them overlaid, with their differences.</source>
        <translation>按住 Ctrl 点击两条运行记录，可叠加查看并比较差异。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Run again</source>
        <translation>再次运行</translation>
    </message>
    <message>
        <source>Rename…</source>
        <translation>重命名…</translation>
    </message>
    <message>
        <source>Delete…</source>
        <translation>删除…</translation>
    </message>
    <message>
        <source>Runs: %1 · %2</source>
        <translation>%1 条运行记录 · %2</translation>
    </message>
    <message>
        <source>Rename the run</source>
        <translation>重命名运行记录</translation>
    </message>
    <message>
        <source>Delete the selected runs (%1) for good?</source>
        <translation>永久删除选中的 %1 条运行记录？</translation>
    </message>
    <message>
        <source>Their settings are the same.</source>
        <translation>两者的设置相同。</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Runs the same arrivals and the same faults under each policy that you tick, or the same prompts at the same moments to each model.</source>
        <translation>在勾选的每个策略下运行相同的请求到达和故障，或在相同时刻向每个模型发送相同的提示词。</translation>
    </message>
    <message>
        <source>Policies</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Tick at least two.</source>
        <translation>请至少勾选两项。</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Sweep</source>
        <translation>阶梯加压</translation>
    </message>
    <message>
        <source>auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>库</translation>
    </message>
    <message>
        <source>Replicas</source>
        <translation>副本数</translation>
    </message>
    <message>
        <source>Limits are divided among this many copies of your program.</source>
        <translation>限流额度由你的程序的这些副本均分。</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>The scenario&apos;s policy for</source>
        <translation>将场景的策略用于</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>容量</translation>
    </message>
    <message>
        <source>Export config</source>
        <translation>导出策略</translation>
    </message>
    <message>
        <source>Export to a folder</source>
        <translation>导出到文件夹</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Reports are in %1</source>
        <translation>报告已保存到 %1</translation>
    </message>
    <message>
        <source>Open the folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Simulate</source>
        <translation>仿真</translation>
    </message>
    <message>
        <source>In virtual time against the mock, whatever the URLs. Nothing is sent or spent.</source>
        <translation>不论 URL 是什么，都在虚拟时间中对模拟服务运行。不发送请求，也不产生花费。</translation>
    </message>
    <message>
        <source>A run is under way, and the two would disturb each other. Stop it first.</source>
        <translation>有运行正在进行，两者会互相干扰。请先停止。</translation>
    </message>
    <message>
        <source>It should cost up to %1.</source>
        <translation>预计最多花费 %1。</translation>
    </message>
    <message>
        <source>One spend cap of %1 covers all of it.</source>
        <translation>所有运行共用 %1 的花费上限。</translation>
    </message>
    <message>
        <source>There is no spend cap.</source>
        <translation>未设花费上限。</translation>
    </message>
    <message>
        <source>Type a prompt. Ctrl+Enter sends it.</source>
        <translation>输入提示词，按 Ctrl+Enter 发送。</translation>
    </message>
    <message>
        <source>The same request as a shell command, with a variable in place of the key.</source>
        <translation>同一请求的 shell 命令形式，密钥以变量代替。</translation>
    </message>
    <message>
        <source>Through the policy</source>
        <translation>经由策略</translation>
    </message>
    <message>
        <source>All models, side by side</source>
        <translation>所有模型并排对比</translation>
    </message>
    <message>
        <source>Waiting…</source>
        <translation>等待中…</translation>
    </message>
    <message>
        <source>Copied, without the key.</source>
        <translation>已复制，不含密钥。</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Copy as curl</source>
        <translation>复制为 curl</translation>
    </message>
    <message>
        <source>Any outcome</source>
        <translation>所有结果</translation>
    </message>
    <message>
        <source>Any model</source>
        <translation>所有模型</translation>
    </message>
    <message>
        <source>Any error, or none</source>
        <translation>不限错误</translation>
    </message>
    <message>
        <source>Requests that met this error in any attempt, even if they succeeded in the end.</source>
        <translation>任意一次尝试遇到过此错误的请求，即使最终成功。</translation>
    </message>
    <message>
        <source>Slowest first</source>
        <translation>最慢优先</translation>
    </message>
    <message>
        <source>No request matches.</source>
        <translation>没有匹配的请求。</translation>
    </message>
    <message>
        <source>Start a run, or open one from the history, to see its requests.</source>
        <translation>开始运行或从历史中打开一条记录，即可查看其请求。</translation>
    </message>
    <message>
        <source>Requests: %1</source>
        <translation>请求数：%1</translation>
    </message>
    <message>
        <source>Choose a request to see where its time went, and why.</source>
        <translation>选择一个请求，查看时间花在了哪里及其原因。</translation>
    </message>
    <message>
        <source>Waterfall</source>
        <translation>瀑布图</translation>
    </message>
    <message>
        <source>Copy as text</source>
        <translation>复制为文本</translation>
    </message>
    <message>
        <source>Writing</source>
        <translation>正在写入</translation>
    </message>
    <message>
        <source>Simulating</source>
        <translation>正在仿真</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>正在读取</translation>
    </message>
    <message>
        <source>Not saved, since this field may hold a key. %1</source>
        <translation>未保存，因为此字段可能含有密钥。%1</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Lab</source>
        <translation>实验室</translation>
    </message>
    <message>
        <source>Playground</source>
        <translation>调试台</translation>
    </message>
    <message>
        <source>The scenario: new, open, examples and save.</source>
        <translation>场景：新建、打开、示例和保存。</translation>
    </message>
    <message>
        <source>Scenario</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>A run is under way. Stop it first.</source>
        <translation>有运行正在进行。请先停止。</translation>
    </message>
    <message>
        <source>The scenario is loaded. Check it, and its key if it needs one.</source>
        <translation>场景已加载。请检查场景；如需密钥，也请一并检查。</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始</translation>
    </message>
    <message>
        <source>&amp;Calibrate from a request log…</source>
        <translation>根据请求日志校准(&amp;C)…</translation>
    </message>
    <message>
        <source>Open a request log</source>
        <translation>打开请求日志</translation>
    </message>
    <message>
        <source>E&amp;xport reports…</source>
        <translation>导出报告(&amp;X)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Zoom back</source>
        <translation>撤销缩放</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>About Breakwater</source>
        <translation>关于 Breakwater</translation>
    </message>
    <message>
        <source>Load tests, resilience and cost for products that depend on LLM APIs. It uses Qt Charts, under the GPL-3.0.</source>
        <translation>为依赖 LLM API 的产品提供压测、容错与费用分析。本程序依据 GPL-3.0 使用 Qt Charts。</translation>
    </message>
    <message>
        <source>The simulated run is now in the history.</source>
        <translation>仿真运行已保存到历史。</translation>
    </message>
    <message>
        <source>New scenario</source>
        <translation>新场景</translation>
    </message>
    <message>
        <source>Nothing was sent. %1</source>
        <translation>未发送任何请求。%1</translation>
    </message>
    <message>
        <source>A run is under way. Stop it and quit? What it has measured stays in the history.</source>
        <translation>有运行正在进行。要停止并退出吗？已测得的数据会保留在历史中。</translation>
    </message>
    <message>
        <source>Gateway</source>
        <translation>网关</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>监测</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>The tiles, charts and tables cover this time only. Click to go one step back.</source>
        <translation>指标卡、图表和表格只涵盖这段时间。点击可后退一步。</translation>
    </message>
    <message>
        <source>Change the load</source>
        <translation>调整负载</translation>
    </message>
    <message>
        <source>Type a new rate or number of users, and press Enter.</source>
        <translation>输入新的速率或并发用户数，然后按 Enter。</translation>
    </message>
    <message>
        <source>Makes a model fail for ten seconds. A real provider is not touched: its attempts are failed here.</source>
        <translation>让某个模型故障十秒。不会影响真实的服务商：尝试在本地被置为失败。</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Finished in %1</source>
        <translation>已完成，用时 %1</translation>
    </message>
    <message>
        <source>Stopped after %1</source>
        <translation>已中止，用时 %1</translation>
    </message>
    <message>
        <source>%1, finishing</source>
        <translation>%1，正在收尾</translation>
    </message>
    <message>
        <source>Client lagging</source>
        <translation>客户端滞后</translation>
    </message>
    <message>
        <source>users</source>
        <translation>用户</translation>
    </message>
    <message>
        <source>Overloaded (503)</source>
        <translation>过载（503）</translation>
    </message>
    <message>
        <source>Server error (500)</source>
        <translation>服务器错误（500）</translation>
    </message>
    <message>
        <source>Rate limited (429)</source>
        <translation>被限流（429）</translation>
    </message>
    <message>
        <source>Out of credit</source>
        <translation>余额不足</translation>
    </message>
    <message>
        <source>Slow</source>
        <translation>缓慢</translation>
    </message>
    <message>
        <source>No answer</source>
        <translation>无响应</translation>
    </message>
    <message>
        <source>Connection reset</source>
        <translation>连接重置</translation>
    </message>
    <message>
        <source>Cut stream</source>
        <translation>断流</translation>
    </message>
    <message>
        <source>Error in the stream</source>
        <translation>流中报错</translation>
    </message>
    <message>
        <source>Garbage</source>
        <translation>乱码</translation>
    </message>
    <message>
        <source>All models</source>
        <translation>所有模型</translation>
    </message>
    <message>
        <source>Save to history</source>
        <translation>保存到历史</translation>
    </message>
    <message>
        <source>Inject fault</source>
        <translation>注入故障</translation>
    </message>
    <message>
        <source>Scenarios (*.toml)</source>
        <translation>场景 (*.toml)</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;New</source>
        <translation>新建(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a scenario</source>
        <translation>打开场景</translation>
    </message>
    <message>
        <source>&amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Examples</source>
        <translation>示例(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Save</source>
        <translation>保存(&amp;S)</translation>
    </message>
    <message>
        <source>Save &amp;as…</source>
        <translation>另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Save the changes to this scenario?</source>
        <translation>保存对此场景的更改吗？</translation>
    </message>
    <message>
        <source>Save the scenario</source>
        <translation>保存场景</translation>
    </message>
    <message>
        <source>the model asked for</source>
        <translation>所请求的模型</translation>
    </message>
    <message>
        <source>Write the number plainly, without quotes.</source>
        <translation>请直接写数字，不要加引号。</translation>
    </message>
    <message>
        <source>The line has typographic quotes, full-width signs or no-break spaces; TOML needs plain ones.</source>
        <translation>这一行含有弯引号、全角符号或不换行空格，TOML 只接受半角字符。</translation>
    </message>
    <message>
        <source>Requests</source>
        <comment>the page</comment>
        <translation>请求</translation>
    </message>
    <message>
        <source>Simulated: this is the capacity of the mock, not of an endpoint.</source>
        <translation>仿真结果：这是模拟服务的容量，不是真实端点的容量。</translation>
    </message>
    <message>
        <source>The cap assumes a high price if a key is sent, and otherwise none.</source>
        <translation>若发送密钥，上限按较高的假定价格计算；否则按免费计算。</translation>
    </message>
    <message>
        <source>%1 in, %2 out per 1M</source>
        <translation>每百万输入 %1，输出 %2</translation>
    </message>
    <message>
        <source>Showing %1, started %2</source>
        <translation>当前显示：%1，开始于 %2</translation>
    </message>
    <message>
        <source>It closed %1 after the faults ended.</source>
        <translation>故障结束 %1 后恢复。</translation>
    </message>
    <message>
        <source>It closed %1 later.</source>
        <translation>%1 后恢复。</translation>
    </message>
    <message>
        <source>%1 had an incident or an open breaker for %2. At this load, fallback adds %3 for each hour like that.</source>
        <translation>%1 处于故障或熔断状态共 %2。在此负载下，这样的情况每持续一小时，回退会多花 %3。</translation>
    </message>
    <message>
        <source>%1 (%2) cut off attempts on %3 that were probably about to be answered, since many answers needed %4. Attempts cut off: %5.</source>
        <translation>%1（%2）切断了 %3 上可能即将完成的尝试：许多回答需要 %4。被切断的尝试：%5。</translation>
    </message>
    <message>
        <source>This load needs a quota above %1 requests and %2 tokens a minute, its average before retries.</source>
        <translation>此负载需要高于每分钟 %1 个请求、%2 个 token 的配额（不含重试的平均值）。</translation>
    </message>
    <message>
        <source>Answers from %1 that ignored the output limit: %2. Try the other output limit field (cap_field).</source>
        <translation>%1 有 %2 个回答无视了输出上限。请改用另一个输出上限字段（cap_field）。</translation>
    </message>
    <message>
        <source>It first opened %1 into an incident.</source>
        <translation>故障开始 %1 后首次熔断。</translation>
    </message>
    <message>
        <source>It first opened at %1.</source>
        <translation>首次熔断发生在 %1。</translation>
    </message>
    <message>
        <source>%1 = %2 over %3 (limit %4)</source>
        <translation>最近 %3 的%1为 %2（触发值 %4）</translation>
    </message>
    <message>
        <source>The server refuses stream_options. Turn off asking for usage in streams (stream_options = false).</source>
        <translation>服务器不接受 stream_options。请关闭“流式返回用量”（stream_options = false）。</translation>
    </message>
    <message>
        <source>The server wants the other output limit field. Change it (cap_field) for this endpoint.</source>
        <translation>服务器要求使用另一个输出上限字段。请为此端点修改“输出上限字段”（cap_field）。</translation>
    </message>
    <message>
        <source>No trusted TLS connection could be made. For a private authority give its CA certificate (ca_file); for a plain server use http://.</source>
        <translation>无法建立可信的 TLS 连接。私有 CA 请提供其证书（ca_file）；明文服务器请使用 http://。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Model %1</source>
        <translation>模型 %1</translation>
    </message>
    <message>
        <source>Price</source>
        <translation>价格</translation>
    </message>
    <message>
        <source>Ramp %1</source>
        <translation>爬坡 %1</translation>
    </message>
    <message>
        <source>Incident %1</source>
        <translation>故障 %1</translation>
    </message>
    <message>
        <source>Alert %1</source>
        <translation>告警 %1</translation>
    </message>
    <message>
        <source>In the file</source>
        <translation>文件中的写法</translation>
    </message>
    <message>
        <source>Expand</source>
        <translation>展开</translation>
    </message>
    <message>
        <source>Show the charts</source>
        <translation>显示图表</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>使用手册</translation>
    </message>
    <message>
        <source>README.md</source>
        <comment>the README in this language</comment>
        <translation>README.zh-CN.md</translation>
    </message>
    <message>
        <source>Getting started</source>
        <translation>快速上手</translation>
    </message>
    <message>
        <source>The window</source>
        <translation>窗口（英文）</translation>
    </message>
    <message>
        <source>Figures and reports</source>
        <translation>指标与报告（英文）</translation>
    </message>
    <message>
        <source>Providers and prices</source>
        <translation>服务商与价格（英文）</translation>
    </message>
    <message>
        <source>Workloads</source>
        <translation>负载（英文）</translation>
    </message>
    <message>
        <source>Scenarios</source>
        <translation>场景（英文）</translation>
    </message>
    <message>
        <source>Every setting</source>
        <translation>全部设置（英文）</translation>
    </message>
    <message>
        <source>The command line</source>
        <translation>命令行（英文）</translation>
    </message>
    <message>
        <source>Performance</source>
        <translation>性能（英文）</translation>
    </message>
    <message>
        <source>Licences</source>
        <translation>许可证（英文）</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Find in this page</source>
        <translation>在本页查找</translation>
    </message>
    <message>
        <source>The lab</source>
        <translation>实验室（英文）</translation>
    </message>
    <message>
        <source>Stored runs</source>
        <translation>运行记录（英文）</translation>
    </message>
    <message>
        <source>The share of ok answers that did not come from the preferred model.</source>
        <translation>成功的回答中，不是由首选模型给出的比例。</translation>
    </message>
    <message>
        <source>The total cost, waste included, per 1,000 successful requests. The warm-up is left out.</source>
        <translation>每 1,000 个成功请求的全部费用（含浪费）。不含预热。</translation>
    </message>
    <message>
        <source>From the end of the last incident until requests succeed as they did before the first.</source>
        <translation>从最后一次故障结束，到成功率恢复至首次故障之前的水平。</translation>
    </message>
    <message>
        <source>How fast one answer arrives, once it has begun.</source>
        <translation>单个回答开始输出之后的速度。</translation>
    </message>
    <message>
        <source>Input and output tokens over all attempts, divided by the ok requests.</source>
        <translation>所有尝试的输入与输出 token 数，除以成功的请求数。</translation>
    </message>
    <message>
        <source>At %1, this broke: %2.</source>
        <translation>负载为 %1 时未达标：%2。</translation>
    </message>
    <message>
        <source>the backoff: the SDK always waits 0.5 s, doubling up to 8 s, less up to a quarter</source>
        <translation>退避方式：SDK 固定从 0.5 s 开始等待，逐次加倍至 8 s，并随机缩短至多四分之一</translation>
    </message>
    <message>
        <source>separate first-token, idle and attempt timeouts: one read timeout stands for them, and keep-alive comments reset it</source>
        <translation>分别设置首 token、流空闲和单次尝试超时：只能用一个读取超时代替，且保活注释会将其重置</translation>
    </message>
    <message>
        <source>the limiter&apos;s queue: over the limit, LiteLLM refuses or falls back at once</source>
        <translation>限流队列：超出限额时，LiteLLM 会立即拒绝或回退</translation>
    </message>
    <message>
        <source>which errors are retried and counted: list your client&apos;s in retryExceptions and recordExceptions, and read Retry-After in an intervalBiFunction</source>
        <translation>哪些错误要重试和计数：请在 retryExceptions 和 recordExceptions 中列出你的客户端异常，并在 intervalBiFunction 中读取 Retry-After</translation>
    </message>
    <message>
        <source>a limit of %1 among %2 replicas: each gets 1, which together is more</source>
        <translation>把限额 %1 分给 %2 个副本：每个副本为 1，合计会超出限额</translation>
    </message>
    <message>
        <source>jitter on a linear backoff</source>
        <translation>线性退避的抖动</translation>
    </message>
    <message>
        <source>decorrelated jitter: full jitter stands for it</source>
        <translation>去相关抖动：以全抖动代替</translation>
    </message>
    <message>
        <source>a linear backoff or decorrelated jitter</source>
        <translation>线性退避或去相关抖动</translation>
    </message>
    <message>
        <source>closing after a number of successes: the probes&apos; failure rate decides</source>
        <translation>成功若干次后恢复：改由探测的失败率决定</translation>
    </message>
    <message>
        <source>the limit on %1 (%2 for each replica)</source>
        <translation>%1的限额（每个副本 %2）</translation>
    </message>
    <message>
        <source>the backoff curve and its jitter</source>
        <translation>退避曲线及其抖动</translation>
    </message>
    <message>
        <source>the retry budget</source>
        <translation>重试预算</translation>
    </message>
    <message>
        <source>starting again after output has begun</source>
        <translation>开始输出之后重新请求</translation>
    </message>
    <message>
        <source>separate first-token and idle timeouts</source>
        <translation>分别设置首 token 超时和流空闲超时</translation>
    </message>
    <message>
        <source>one deadline over all attempts (%1)</source>
        <translation>涵盖所有尝试的总时限（%1）</translation>
    </message>
    <message>
        <source>the breaker</source>
        <translation>熔断器</translation>
    </message>
    <message>
        <source>requests a minute</source>
        <translation>每分钟请求数</translation>
    </message>
    <message>
        <source>tokens a minute</source>
        <translation>每分钟 token 数</translation>
    </message>
    <message>
        <source>requests at once</source>
        <translation>并发请求数</translation>
    </message>
    <message>
        <source>the adaptive limiter</source>
        <translation>自适应限流</translation>
    </message>
    <message>
        <source>hedging</source>
        <translation>对冲</translation>
    </message>
    <message>
        <source>falling back to other models</source>
        <translation>回退到其他模型</translation>
    </message>
    <message>
        <source>routing by %1</source>
        <translation>路由方式“%1”</translation>
    </message>
    <message>
        <source>the cached or fixed answer</source>
        <translation>缓存的回答或固定回答</translation>
    </message>
    <message>
        <source>sharing identical requests</source>
        <translation>合并相同请求</translation>
    </message>
    <message>
        <source>context trimming</source>
        <translation>上下文裁剪</translation>
    </message>
    <message>
        <source>retry and breaker settings that differ by model: the first model&apos;s are used</source>
        <translation>各模型不同的重试与熔断设置：采用第一个模型的设置</translation>
    </message>
    <message>
        <source>For each of %1 replicas.</source>
        <translation>以下为 %1 个副本中每个副本的设置。</translation>
    </message>
    <message>
        <source>What this cannot express:</source>
        <translation>该库无法表达的设置：</translation>
    </message>
    <message>
        <source>%1 after %2</source>
        <translation>%1，耗时 %2</translation>
    </message>
    <message>
        <source>1 attempt</source>
        <translation>1 次尝试</translation>
    </message>
    <message>
        <source>%1 attempts</source>
        <translation>%1 次尝试</translation>
    </message>
    <message>
        <source>cost unknown</source>
        <translation>费用未知</translation>
    </message>
    <message>
        <source>Request %1, due at %2: %3</source>
        <translation>请求 %1（计划时刻 %2）：%3</translation>
    </message>
    <message>
        <source>Like the first token, but reasoning does not count.</source>
        <translation>与首 token 类似，但不计推理内容。</translation>
    </message>
    <message>
        <source>TPOT: from a stream&apos;s first output to its last, divided by the tokens after the first.</source>
        <translation>TPOT：从流的首次输出到最后一次输出的时间，除以首个之后的 token 数。</translation>
    </message>
    <message>
        <source>The longest silence between two pieces of output, for each answer.</source>
        <translation>每个回答中，相邻两次输出之间最长的间隔。</translation>
    </message>
    <message>
        <source>The share of requests that were ok and within the goodput limits.</source>
        <translation>成功且满足有效吞吐各项限值的请求所占比例。</translation>
    </message>
    <message>
        <source>Billed over all attempts, cached tokens included.</source>
        <translation>所有尝试的计费总量，含缓存的 token。</translation>
    </message>
    <message>
        <source>The share of input tokens that the provider read from its cache.</source>
        <translation>输入 token 中，服务商从缓存读取的比例。</translation>
    </message>
    <message>
        <source>Billed over all attempts, reasoning included.</source>
        <translation>所有尝试的计费总量，含推理 token。</translation>
    </message>
    <message>
        <source>The output tokens that went on thinking.</source>
        <translation>输出 token 中用于思考的部分。</translation>
    </message>
    <message>
        <source>The cost of attempts that gave an ok answer.</source>
        <translation>给出了成功回答的尝试所花的费用。</translation>
    </message>
    <message>
        <source>What fallback answers cost over the same tokens at the preferred model&apos;s prices.</source>
        <translation>备用模型的回答，比同样的 token 按首选模型计价多花的费用。</translation>
    </message>
    <message>
        <source>How late Breakwater itself ran. Its times can be off by about this much.</source>
        <translation>Breakwater 自身的滞后。测得的耗时可能有大约这么大的偏差。</translation>
    </message>
    <message>
        <source>When the load called for this request, from the start of the run.</source>
        <translation>按负载计划应发出此请求的时刻，从运行开始算起。</translation>
    </message>
    <message>
        <source>ok: a complete answer. degraded: a cached or fixed one. partial: it broke off. failed: sent, and got nothing. rejected: never sent. cut: the run stopped first.</source>
        <translation>成功：得到完整回答。降级：得到缓存或固定的回答。不完整：回答中途中断。失败：已发送但一无所获。被拦截：从未发送。中止：运行先行停止。</translation>
    </message>
    <message>
        <source>From when it was scheduled to its end, queues and retries included.</source>
        <translation>从计划时刻到请求结束，含排队和重试。</translation>
    </message>
    <message>
        <source>From when it was scheduled to its first text, reasoning or tool call.</source>
        <translation>从计划时刻到首次出现文本、推理或工具调用。</translation>
    </message>
    <message>
        <source>Of all its attempts.</source>
        <translation>其所有尝试的费用之和。</translation>
    </message>
    <message>
        <source>%1 at %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Each shard had its own breaker for %1. Openings in all: %2.</source>
        <translation>每个分片都有各自的 %1 熔断器，合计熔断 %2 次。</translation>
    </message>
    <message>
        <source>Cut short, and not counted in that: %1.</source>
        <translation>另有 %1 个请求被中止，未计入其中。</translation>
    </message>
    <message>
        <source>Not all of it could be stored.</source>
        <translation>部分记录未能保存。</translation>
    </message>
    <message>
        <source>That counts the output limit, as OpenAI does; the tokens really used are %1.</source>
        <translation>这是像 OpenAI 那样按输出上限计算的；实际用量为 %1 个 token。</translation>
    </message>
    <message>
        <source>, </source>
        <comment>between the items of a list</comment>
        <translation>，</translation>
    </message>
    <message>
        <source>waiting between retries</source>
        <translation>重试之间的等待</translation>
    </message>
    <message>
        <source>attempts that gave no answer</source>
        <translation>没有得到回答的尝试</translation>
    </message>
    <message>
        <source>waiting for the provider&apos;s answer</source>
        <translation>等待服务商回答</translation>
    </message>
    <message>
        <source>streaming the answer</source>
        <translation>回答的流式输出</translation>
    </message>
    <message>
        <source>The largest part of its time, %1, went on %2.</source>
        <translation>耗时最多的是%2，共 %1。</translation>
    </message>
    <message>
        <source>%1 was passed over, since its breaker was not closed.</source>
        <translation>%1 的熔断器未闭合，因此跳过了它。</translation>
    </message>
    <message>
        <source>%1 was passed over, since it was at a limit or held by a 429.</source>
        <translation>%1 已达到限额或因 429 暂停使用，因此跳过了它。</translation>
    </message>
    <message>
        <source>A retry was planned, but this model&apos;s breaker opened during the wait.</source>
        <translation>原本计划重试，但该模型在等待期间熔断了。</translation>
    </message>
    <message>
        <source>A retry was planned, but by then this model was at a limit or held by a 429.</source>
        <translation>原本计划重试，但该模型届时已达到限额或因 429 暂停使用。</translation>
    </message>
    <message>
        <source>A retry was planned, but the request ended before it could be sent.</source>
        <translation>原本计划重试，但尚未发出，请求就已结束。</translation>
    </message>
    <message>
        <source>Each time counts, so a request that met it twice counts twice.</source>
        <translation>按发生次数计，同一请求遇到两次即计两次。</translation>
    </message>
    <message>
        <source>%1 on %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>the built-in mock</source>
        <translation>内置模拟服务</translation>
    </message>
    <message>
        <source>Models, in fallback order: %1.</source>
        <translation>模型（按回退顺序）：%1。</translation>
    </message>
    <message>
        <source>Users: %1.</source>
        <translation>并发用户：%1。</translation>
    </message>
    <message>
        <source>Requests a second, as set: %1.</source>
        <translation>设定的每秒请求数：%1。</translation>
    </message>
    <message>
        <source>No provider was called and nothing was spent: the times and faults are the mock&apos;s.</source>
        <translation>没有调用任何服务商，也没有实际花费：耗时和故障均来自模拟服务。</translation>
    </message>
    <message>
        <source>Shaded: an incident, which is a fault that the test itself injected.</source>
        <translation>阴影部分：由测试自身注入的故障。</translation>
    </message>
    <message>
        <source>Green: closed, and traffic flows. Red: open, and nothing is sent. Amber: half-open, and a few probes are.</source>
        <translation>绿色：闭合，流量正常通过。红色：熔断，不发送请求。黄色：半开，只发送少量探测。</translation>
    </message>
    <message>
        <source>The summary is complete, but the stored run lacks its later part, and so do the lists of requests, attempts, events and seconds. %1</source>
        <translation>汇总是完整的，但运行记录缺少后半部分，请求、尝试、事件和逐秒明细同样如此。%1</translation>
    </message>
    <message>
        <source>Copied. For the built-in mock to answer it, first run: breakwater-cli mock</source>
        <translation>已复制。要让内置模拟服务响应它，请先运行：breakwater-cli mock</translation>
    </message>
    <message>
        <source>The model that a request ended on. With an error chosen, the model that gave the error.</source>
        <translation>请求最终所用的模型。若同时选择了错误，则指给出该错误的模型。</translation>
    </message>
    <message>
        <source>A simulation needs a temporary folder, and none could be made in %1.</source>
        <translation>仿真需要临时文件夹，但无法在 %1 中创建。</translation>
    </message>
    <message>
        <source>%1 is a pipe or a device, which can be read only once. Save it to a file first.</source>
        <translation>%1 是管道或设备，只能读取一次。请先将它保存为文件。</translation>
    </message>
    <message>
        <source>put this endpoint&apos;s own key here, if it needs one</source>
        <translation>如果该端点需要密钥，请在此填写它自己的密钥</translation>
    </message>
    <message>
        <source>the endpoint&apos;s own headers, which may be secret: %1</source>
        <translation>端点自己的请求头（可能是机密）：%1</translation>
    </message>
    <message>
        <source>This load would last more than the limit of a year.</source>
        <translation>该负载的时长会超过一年的上限。</translation>
    </message>
    <message>
        <source>The rows of %1 span over ten years. Look for one whose time is 0, or in 1970.</source>
        <translation>%1 中各行的时间跨度超过十年。请查找时间为 0 或在 1970 年的行。</translation>
    </message>
    <message>
        <source>Not sent from the prompt file: %1. Only its messages are; prompt.extra adds fields to every request.</source>
        <translation>提示词文件中未发送的字段：%1。只会发送其中的消息；可用 prompt.extra 给每个请求添加字段。</translation>
    </message>
    <message>
        <source>Answers from %1 that a content filter stopped: %2. They count as ok.</source>
        <translation>%1 的回答中被内容过滤中止的数量：%2。它们计为成功。</translation>
    </message>
    <message>
        <source>Answers from %1 that were cut off at the output limit: %2. They count as ok.</source>
        <translation>%1 的回答中因输出上限而截断的数量：%2。它们计为成功。</translation>
    </message>
    <message>
        <source>%1 has no price for the service tier &quot;%2&quot;, so the standard price is shown for %3 of its attempts. Add one (price.service_tiers).</source>
        <translation>%1 没有服务层级“%2”的价格，因此有 %3 次尝试按标准价格显示。请补充价格（price.service_tiers）。</translation>
    </message>
    <message>
        <source>%1 has no price for audio, so the much lower price of text is shown for %2 of its attempts. Add one (price.audio_input, price.audio_output).</source>
        <translation>%1 没有音频价格，因此有 %2 次尝试按低得多的文本价格显示。请补充价格（price.audio_input、price.audio_output）。</translation>
    </message>
    <message>
        <source>The spend cap stopped the run. It counts the worst case of requests in flight and of answers that broke off, so the cost shown can be lower. Raise it (max_spend) to go further.</source>
        <translation>运行因达到花费上限而停止。进行中的请求和中断的回答按最坏情况计入上限，因此显示的费用可能更低。如需继续，请调高 max_spend。</translation>
    </message>
    <message>
        <source>waiting for a limit of the client&apos;s own, or for an open breaker</source>
        <translation>等待客户端自身的限额，或等待熔断器恢复</translation>
    </message>
    <message>
        <source>last 5 s; p95, p99 at their peaks</source>
        <translation>最近 5 秒；p95、p99 取峰值</translation>
    </message>
    <message>
        <source>at its peaks</source>
        <translation>取峰值</translation>
    </message>
    <message>
        <source>The run was stopped, with 250,000 requests under way or its arrivals over 5 s late. Lower the load, or shard it.</source>
        <translation>运行已停止：进行中的请求达到 250,000 个，或请求的发出时间滞后超过 5 秒。请降低负载，或分片运行。</translation>
    </message>
    <message>
        <source>Qt&apos;s HTTP threads ran %1 late at p95.</source>
        <translation>Qt 的 HTTP 线程在 p95 滞后 %1。</translation>
    </message>
    <message>
        <source>list prices of 2026</source>
        <translation>2026 年的标价</translation>
    </message>
    <message>
        <source>%1/s achieved</source>
        <translation>实际 %1/秒</translation>
    </message>
    <message>
        <source>Requests that have ended, and how many ended each second over the whole run. The warm-up is left out.</source>
        <translation>已结束的请求数，以及整个运行期间平均每秒结束的数量。不含预热。</translation>
    </message>
    <message>
        <source>Requests/s offered</source>
        <translation>每秒发起的请求数</translation>
    </message>
    <message>
        <source>The rate at which requests arrived, whatever became of them.</source>
        <translation>请求到达的速率，不论其结果如何。</translation>
    </message>
    <message>
        <source>The tokens of ok answers and of those cut short, divided by the length of the run.</source>
        <translation>成功的回答和被中止的回答的 token 数，除以运行时长。</translation>
    </message>
    <message>
        <source>The provider&apos;s content filter refused the prompt or the answer. No other model is tried.</source>
        <translation>服务商的内容过滤拒绝了提示词或回答。不会再尝试其他模型。</translation>
    </message>
    <message>
        <source>From sending to the end of the answer. auto allows 60 s and a second for every ten tokens of the output limit, and at least 120 s, or 600 s for a stream.</source>
        <translation>从发送到回答结束的时间。auto 为 60 秒，加上输出上限每 10 个 token 1 秒；至少 120 秒，流式至少 600 秒。</translation>
    </message>
    <message>
        <source>The longest time for which nothing is sent before probing.</source>
        <translation>探测之前不发送任何请求的最长时间。</translation>
    </message>
    <message>
        <source>Wait if open</source>
        <translation>熔断时等待</translation>
    </message>
    <message>
        <source>A request with no other model waits this long for the breaker, and then for one more probe. 0s fails at once.</source>
        <translation>没有其他模型可用的请求会等待熔断器这么久，然后再等一次探测。0s 表示立即失败。</translation>
    </message>
    <message>
        <source>First probe</source>
        <translation>首次探测</translation>
    </message>
    <message>
        <source>The first open time, which doubles after each failed probe; false keeps it at open_for.</source>
        <translation>第一次熔断的时长，每次探测失败后加倍；false 表示始终为 open_for。</translation>
    </message>
    <message>
        <source>Probes that must succeed before the breaker closes. One is enough if requests are waiting.</source>
        <translation>熔断器关闭前必须成功的探测数。有请求在等待时，一次成功即可。</translation>
    </message>
    <message>
        <source>For a request, all waits and attempts together, until its answer begins. auto is 300 s, or more if two attempts could take longer to begin.</source>
        <translation>一个请求在回答开始之前，所有等待和尝试的总时间。auto 为 300 秒；若两次尝试可能更久才开始回答，则相应延长。</translation>
    </message>
    <message>
        <source>Audio input</source>
        <translation>音频输入</translation>
    </message>
    <message>
        <source>For a million audio tokens. Otherwise the price of text, and a finding says so.</source>
        <translation>每百万音频 token 的价格。未填写时按文本价格计算，并在结论中说明。</translation>
    </message>
    <message>
        <source>Audio output</source>
        <translation>音频输出</translation>
    </message>
    <message>
        <source>Max input</source>
        <translation>最长输入</translation>
    </message>
    <message>
        <source>What the spend cap reserves for input of unknown size, such as a file named by its id. Otherwise from the price table, or 200,000.</source>
        <translation>对大小未知的输入（如按 id 引用的文件），花费上限预留的 token 数。未填写时取价格表中的值，或 200,000。</translation>
    </message>
    <message>
        <source>The highest output limit sent to it as a fallback, and what the gateway reserves for a request with none. Otherwise from the price table, or 128,000.</source>
        <translation>作为备用模型时发给它的最高输出上限，也是网关为未设上限的请求预留的数量。未填写时取价格表中的值，或 128,000。</translation>
    </message>
    <message>
        <source>Service tier</source>
        <translation>服务层级</translation>
    </message>
    <message>
        <source>As the provider names it in service_tier, such as priority or flex.</source>
        <translation>服务商在 service_tier 中使用的名称，如 priority 或 flex。</translation>
    </message>
    <message>
        <source>Service-tier prices</source>
        <translation>服务层级价格</translation>
    </message>
    <message>
        <source>Other prices for answers that name a service tier, each with its name.</source>
        <translation>回答标明服务层级时适用的价格，每项带有层级名称。</translation>
    </message>
    <message>
        <source>Price currency</source>
        <translation>价格币种</translation>
    </message>
    <message>
        <source>If it is not the scenario&apos;s. One of the two must be USD, and usd_rate converts.</source>
        <translation>与场景的币种不同时填写。两者之一必须是 USD，并按 usd_rate 换算。</translation>
    </message>
    <message>
        <source>Not used: %1. %2</source>
        <translation>未使用：%1。%2</translation>
    </message>
    <message>
        <source>The gateway&apos;s callers set the load and the prompts.</source>
        <translation>负载和提示词由网关的调用方决定。</translation>
    </message>
    <message>
        <source>The gateway starts each request at the model that it names, and falls back down the list.</source>
        <translation>网关从请求指定的模型开始，再按列表顺序回退。</translation>
    </message>
    <message>
        <source>What a caller has been sent cannot be taken back.</source>
        <translation>已发给调用方的内容无法收回。</translation>
    </message>
    <message>
        <source>Watching sends a tiny prompt on a schedule.</source>
        <translation>监测按固定间隔发送极短的提示词。</translation>
    </message>
    <message>
        <source>Watching shows every failure.</source>
        <translation>监测会显示每一次失败。</translation>
    </message>
    <message>
        <source>A sweep sets the rate of each step itself.</source>
        <translation>阶梯加压会自行设定每一级的速率。</translation>
    </message>
    <message>
        <source>No alert is set.</source>
        <translation>没有设置告警。</translation>
    </message>
    <message>
        <source>It is for a load of users.</source>
        <translation>它只用于按并发用户加压。</translation>
    </message>
    <message>
        <source>It is for a rate or ramps.</source>
        <translation>它只用于按速率或爬坡加压。</translation>
    </message>
    <message>
        <source>It is for gamma arrivals.</source>
        <translation>它只用于 gamma 到达分布。</translation>
    </message>
    <message>
        <source>It is for a trace.</source>
        <translation>它只用于流量记录。</translation>
    </message>
    <message>
        <source>The trace sets the sizes.</source>
        <translation>大小由流量记录决定。</translation>
    </message>
    <message>
        <source>It is for generated prompts.</source>
        <translation>它只用于自动生成的提示词。</translation>
    </message>
    <message>
        <source>It is for a prompt file.</source>
        <translation>它只用于提示词文件。</translation>
    </message>
    <message>
        <source>It is for streams.</source>
        <translation>它只用于流式请求。</translation>
    </message>
    <message>
        <source>Retries are off.</source>
        <translation>重试已关闭。</translation>
    </message>
    <message>
        <source>Breakers are off.</source>
        <translation>熔断器已关闭。</translation>
    </message>
    <message>
        <source>It is for a breaker with a failure rate.</source>
        <translation>它只用于设置了失败率的熔断器。</translation>
    </message>
    <message>
        <source>No limit is set.</source>
        <translation>没有设置限额。</translation>
    </message>
    <message>
        <source>Identical requests are not shared.</source>
        <translation>相同的请求不会合并。</translation>
    </message>
    <message>
        <source>Fallback is off.</source>
        <translation>回退已关闭。</translation>
    </message>
    <message>
        <source>A sweep measures a healthy server.</source>
        <translation>阶梯加压测量的是健康的服务。</translation>
    </message>
    <message>
        <source>It begins after the load has ended.</source>
        <translation>它在负载结束之后才开始。</translation>
    </message>
    <message>
        <source>It is for the slow fault.</source>
        <translation>它只用于 slow 故障。</translation>
    </message>
    <message>
        <source>It is for a fault that is a status.</source>
        <translation>它只用于以状态码表示的故障。</translation>
    </message>
    <message>
        <source>It is for an https URL.</source>
        <translation>它只用于 https URL。</translation>
    </message>
    <message>
        <source>%1 is reported to have retired %2. It may refuse the name, or answer with another model at another price.</source>
        <translation>据报道，%1 已下线 %2。它可能拒绝该名称，或改用其他模型并按其他价格计费。</translation>
    </message>
    <message>
        <source>A price in %1 cannot be converted to %2: one of the two must be USD.</source>
        <translation>以 %1 计的价格无法换算为 %2：两者之一必须是 USD。</translation>
    </message>
    <message>
        <source>The price of %1 is in %2. Say how many %3 one USD buys.</source>
        <translation>%1 的价格以 %2 计。请填写 1 USD 可兑换多少 %3。</translation>
    </message>
    <message>
        <source>overrun</source>
        <translation>超出负荷</translation>
    </message>
    <message>
        <source>The shards started %1 apart in a run of %2, so together they were not the load that a joint report would show. Start them with --start-at, on clocks that agree.</source>
        <translation>各分片的开始时间相差 %1，而运行时长为 %2，因此它们合起来并不是合并报告将显示的负载。请在时钟一致的机器上用 --start-at 启动。</translation>
    </message>
    <message>
        <source>The disk did not keep up.</source>
        <translation>磁盘写入跟不上。</translation>
    </message>
    <message>
        <source>Records cannot be stored just now. They are kept in memory and tried again. %1</source>
        <translation>暂时无法存储记录。记录保留在内存中，稍后重试。%1</translation>
    </message>
    <message>
        <source>Requests were refused while the day&apos;s spending could not be recorded. %1</source>
        <translation>无法记录当天的花费期间，请求被拒绝。%1</translation>
    </message>
    <message>
        <source>Add a service tier&apos;s price</source>
        <translation>添加服务层级价格</translation>
    </message>
    <message>
        <source>This is not valid JSON, or it holds a null. To send it as text, put it in quotes.</source>
        <translation>这不是完整的 JSON，或其中含有 null。如需作为文本发送，请加上引号。</translation>
    </message>
    <message>
        <source>Point here to read %1 more.</source>
        <translation>将指针移到此处可查看另外 %1 条。</translation>
    </message>
    <message>
        <source>Nothing is sent that could take the cost past this; false for no cap. By default 5 USD, except on the mock and in the gateway.</source>
        <translation>可能使费用超过此值的请求不会发送；false 表示不设上限。默认 5 USD，模拟服务和网关除外。</translation>
    </message>
    <message>
        <source>It is for the mock and simulations.</source>
        <translation>它只用于模拟服务和仿真。</translation>
    </message>
    <message>
        <source>There is only one model.</source>
        <translation>只有一个模型。</translation>
    </message>
    <message>
        <source>docs/tutorial.md</source>
        <comment>the tutorial in this language</comment>
        <translation>docs/tutorial.zh-CN.md</translation>
    </message>
    <message>
        <source>Tutorial</source>
        <translation>教程</translation>
    </message>
    <message>
        <source>Glossary</source>
        <translation>术语表</translation>
    </message>
    <message>
        <source>waiting for an open breaker: without that, a breaker in front of a request&apos;s last model turns away requests that could have been answered</source>
        <translation>等待已打开的熔断器：没有这一项，请求的最后一个模型前的熔断器会拒绝本可得到回答的请求</translation>
    </message>
    <message>
        <source>A live run on a real endpoint has no incidents. Simulations, as in the Lab, do use them.</source>
        <translation>对真实端点的实测不会发生故障事件。仿真（例如在实验室中）会用到它们。</translation>
    </message>
    <message>
        <source>Copied</source>
        <translation>已复制</translation>
    </message>
    <message>
        <source>default</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>In these runs, %1 is not always the same model at the same URL. Calibrate them one at a time.</source>
        <translation>在这些运行中，%1 并不总是同一 URL 上的同一个模型。请逐个校准。</translation>
    </message>
    <message>
        <source>%1 gave too few answers to be measured.</source>
        <translation>%1 的回答太少，无法测量。</translation>
    </message>
    <message>
        <source>The load and the incidents are those of %1.</source>
        <translation>负载和故障事件取自 %1。</translation>
    </message>
    <message>
        <source>The scenario&apos;s models (%1) are not those that were measured (%2), or are at another host.</source>
        <translation>场景中的模型（%1）不是被测量的模型（%2），或位于其他主机。</translation>
    </message>
    <message>
        <source>%1 is best: it answers as many requests as soon, for %2 per 1,000 against %3 for %4.</source>
        <translation>%1 最佳：回答的请求一样多、一样快，每 1,000 次费用为 %2，而 %4 为 %3。</translation>
    </message>
    <message>
        <source>%1 is best: it answers %2 of the requests, against %3 for %4.</source>
        <translation>%1 最佳：它回答了 %2 的请求，而 %4 为 %3。</translation>
    </message>
    <message>
        <source>%1 is best: it answers as many requests, in %2 on average against %3 for %4.</source>
        <translation>%1 最佳：回答的请求一样多，平均用时 %2，而 %4 为 %3。</translation>
    </message>
    <message>
        <source>%1 is best: it answers as many requests, with a p99 of %2 against %3 for %4.</source>
        <translation>%1 最佳：回答的请求一样多，p99 为 %2，而 %4 为 %3。</translation>
    </message>
    <message>
        <source>The p99 of %1 is higher, %2 against %3 for %4.</source>
        <translation>%1 的 p99 更高，为 %2，而 %4 为 %3。</translation>
    </message>
    <message>
        <source>%1 costs more, %2 per 1,000 successes against %3 for %4.</source>
        <translation>%1 的费用更高，每 1,000 次成功为 %2，而 %4 为 %3。</translation>
    </message>
    <message>
        <source>Even so, it does not always meet the thresholds.</source>
        <translation>即便如此，它也并非总能满足阈值。</translation>
    </message>
    <message>
        <source>The figures and settings below are those of %1.</source>
        <translation>下面是 %1 的指标和设置。</translation>
    </message>
    <message>
        <source>The figures and settings below are those of %1, as one of the options that nothing clearly beat.</source>
        <translation>下面是 %1 的指标和设置，它是未被明显超过的选项之一。</translation>
    </message>
    <message>
        <source>All that were compared</source>
        <translation>所有对比对象</translation>
    </message>
    <message>
        <source>Requests in a run</source>
        <translation>每次运行的请求数</translation>
    </message>
    <message>
        <source>Simulated under %1 seeds: means with 95% intervals.</source>
        <translation>用 %1 个种子仿真：均值及 95% 置信区间。</translation>
    </message>
    <message>
        <source>Live, one run each, with 95% intervals. A percentile marked ? has too few answers: p95 needs 59 and p99 needs 299.</source>
        <translation>实测，各运行一次，附 95% 置信区间。标有 ? 的百分位数样本太少：p95 需要 59 个，p99 需要 299 个。</translation>
    </message>
    <message>
        <source>A difference within the noise is a tie. Time and cost are ranked only among those that answer the most requests. Latency is over ok requests only.</source>
        <translation>噪声范围内的差异算作持平。只有回答请求最多的选项才参与时间和费用的排名。延迟只统计成功的请求。</translation>
    </message>
    <message>
        <source>The policies ran one after another, so a change in the provider itself would look like a difference between them.</source>
        <translation>各策略是先后运行的，因此服务商自身的变化看起来也会像策略之间的差异。</translation>
    </message>
    <message>
        <source>There is no winner: these providers have not been measured, so the simulation knows nothing about them. Compare them live, or calibrate first.</source>
        <translation>没有胜者：这些服务商尚未测量，仿真对它们一无所知。请实测对比，或先校准。</translation>
    </message>
    <message>
        <source>There is no winner, because not every run was completed and kept up with.</source>
        <translation>没有胜者，因为有的运行没有完成，或客户端没有跟上。</translation>
    </message>
    <message>
        <source>Meaning</source>
        <translation>含义</translation>
    </message>
    <message>
        <source>The volume is %1 requests a month, as you stated.</source>
        <translation>按你给出的用量，每月 %1 个请求。</translation>
    </message>
    <message>
        <source>The volume is %1 requests a month, which is the test&apos;s rate kept up for 30 days.</source>
        <translation>用量为每月 %1 个请求，即以测试的速率持续 30 天。</translation>
    </message>
    <message>
        <source>Requests are like those of the test: %1 a second, with about %2 tokens in and %3 out, and %4 of the input cached.</source>
        <translation>请求与测试中的相同：每秒 %1 个，约 %2 个输入 token、%3 个输出 token，输入的 %4 命中缓存。</translation>
    </message>
    <message>
        <source>Success and latency are those of the test, including its trouble. Latency is over successful requests.</source>
        <translation>成功率和延迟取自测试，包含其中的故障。延迟只统计成功的请求。</translation>
    </message>
    <message>
        <source>Costs include retries and other attempts that gave no answer. The quality of the answers was not compared.</source>
        <translation>费用包含重试和其他没有得到回答的尝试。没有对比回答的质量。</translation>
    </message>
    <message>
        <source>%1 is simulated from %2 measured answers.</source>
        <translation>%1 的仿真基于 %2 个实测回答。</translation>
    </message>
    <message>
        <source>Ask first</source>
        <translation>首选</translation>
    </message>
    <message>
        <source>then %1</source>
        <translation>其次 %1</translation>
    </message>
    <message>
        <source>with no fallback</source>
        <translation>没有备用模型</translation>
    </message>
    <message>
        <source>Expected success</source>
        <translation>预期成功率</translation>
    </message>
    <message>
        <source>mean %1</source>
        <translation>平均 %1</translation>
    </message>
    <message>
        <source>Cost for a month</source>
        <translation>每月费用</translation>
    </message>
    <message>
        <source>at %1 requests</source>
        <translation>按 %1 个请求计</translation>
    </message>
    <message>
        <source>The cost is for a month without outages. If the test&apos;s incidents went on all month, it would be %1.</source>
        <translation>此费用对应没有故障的月份。如果测试中的故障持续整月，则为 %1。</translation>
    </message>
    <message>
        <source>Decision: %1</source>
        <translation>决策：%1</translation>
    </message>
    <message>
        <source>Simulated on %1 UTC</source>
        <translation>仿真于 %1 UTC</translation>
    </message>
    <message>
        <source>Measured on %1 UTC</source>
        <translation>测量于 %1 UTC</translation>
    </message>
    <message>
        <source>Assumptions</source>
        <translation>假设</translation>
    </message>
    <message>
        <source>%1 points</source>
        <translation>%1 个百分点</translation>
    </message>
    <message>
        <source>Errors come in bursts of about %1, about %2 apart.</source>
        <translation>错误成阵出现，每阵约 %1，间隔约 %2。</translation>
    </message>
    <message>
        <source>Outages and slow periods, kept as incidents: %1.</source>
        <translation>保留为故障事件的中断和变慢时段：%1 个。</translation>
    </message>
    <message>
        <source>Its answers slow down as more are made at once.</source>
        <translation>同时生成的回答越多，速度越慢。</translation>
    </message>
    <message>
        <source>It makes %1 answers at once, and queues the rest.</source>
        <translation>它同时生成 %1 个回答，其余排队。</translation>
    </message>
    <message>
        <source>It has a quota of %1 requests a minute.</source>
        <translation>它的配额是每分钟 %1 个请求。</translation>
    </message>
    <message>
        <source>It has a quota of %1 tokens a minute.</source>
        <translation>它的配额是每分钟 %1 个 token。</translation>
    </message>
    <message>
        <source>The requests were all of about one size, so that may really be a quota of tokens.</source>
        <translation>请求的大小都差不多，所以这实际上也可能是 token 配额。</translation>
    </message>
    <message>
        <source>No limit was reached, so its capacity is not known.</source>
        <translation>没有触及任何上限，因此容量未知。</translation>
    </message>
    <message>
        <source>The fit is good: a simulation of the measured traffic gives nearly the same figures.</source>
        <translation>拟合良好：对实测流量的仿真得到了几乎相同的指标。</translation>
    </message>
    <message>
        <source>The fit is poor, so do not rely on its simulations. It is off in: %1.</source>
        <translation>拟合较差，请勿依赖它的仿真结果。偏差在于：%1。</translation>
    </message>
    <message>
        <source>%1 was measured on %2 answers, at up to %3 requests/s, with %4 tokens in and %5 out.</source>
        <translation>%1 的测量基于 %2 个回答，速率最高每秒 %3 个请求，输入 %4 个 token，输出 %5 个。</translation>
    </message>
    <message>
        <source>It reads part of each prompt from a cache.</source>
        <translation>它会从缓存读取每个提示词的一部分。</translation>
    </message>
    <message>
        <source>That is too few answers from %1 to show slow tails or rare errors. A few hundred would.</source>
        <translation>%1 的回答太少，看不出长尾延迟或罕见错误。需要几百个。</translation>
    </message>
    <message>
        <source>keeping an answer that broke off: it is asked for again from the start</source>
        <translation>保留中途断开的回答：会从头重新请求</translation>
    </message>
    <message>
        <source>the breaker: allowed_fails counts failures that are not in a row, so it would shut out a healthy model under load</source>
        <translation>熔断器：allowed_fails 会累计不连续的失败，在高负载下会把健康的模型挡在外面</translation>
    </message>
    <message>
        <source>%1 success, a p99 of %2, %3 attempts per request</source>
        <translation>成功率 %1，p99 为 %2，每个请求 %3 次尝试</translation>
    </message>
    <message>
        <source>What to expect, from a simulation of this scenario:</source>
        <translation>根据对此场景的仿真，预期结果：</translation>
    </message>
    <message>
        <source>%1 with these settings: %2</source>
        <translation>使用这些设置的 %1：%2</translation>
    </message>
    <message>
        <source>Breakwater&apos;s own client with the whole policy: %1</source>
        <translation>使用完整策略的 Breakwater 客户端：%1</translation>
    </message>
    <message>
        <source>That is clearly worse. To find the best that this library can do, tune for it (tune --for %1).</source>
        <translation>这明显更差。要找出这个库能做到的最好结果，请针对它调优（tune --for %1）。</translation>
    </message>
    <message>
        <source>These settings could not be simulated: %1</source>
        <translation>无法仿真这些设置：%1</translation>
    </message>
    <message>
        <source>A stream that breaks raises the HTTP library&apos;s own errors.</source>
        <translation>流中断时抛出的是 HTTP 库自己的异常。</translation>
    </message>
    <message>
        <source>ask is your function: it takes a client, calls it, and reads the whole answer.</source>
        <translation>ask 是你的函数：它接收一个客户端，发起调用，并读完整个回答。</translation>
    </message>
    <message>
        <source>a queue kept growing, at %1 answers/s</source>
        <translation>队列持续增长，每秒完成 %1 个回答</translation>
    </message>
    <message>
        <source>it is more than the server managed when overloaded</source>
        <translation>超过了服务器过载时的处理能力</translation>
    </message>
    <message>
        <source>This simulation cannot name a capacity, because no limit was measured or set for the provider. Sweep it live, or calibrate on a run that reached its limit.</source>
        <translation>此仿真无法给出容量，因为没有为服务商测得或设置任何上限。请实测容量，或用一次达到上限的运行来校准。</translation>
    </message>
    <message>
        <source>Nothing broke, so the capacity was not found.</source>
        <translation>没有任何一项不达标，因此没有找到容量上限。</translation>
    </message>
    <message>
        <source>A few failures that may be chance do not break a step.</source>
        <translation>可能出于偶然的少量失败不会使一档不达标。</translation>
    </message>
    <message>
        <source>broke: %1</source>
        <translation>不达标：%1</translation>
    </message>
    <message>
        <source>%1 names no stored run. Only a live sweep has them.</source>
        <translation>%1 没有列出已保存的运行。只有实测的容量测试才有。</translation>
    </message>
    <message>
        <source>Healthy, with longer prompts</source>
        <translation>健康，提示词更长</translation>
    </message>
    <message>
        <source>Healthy, with answers four times as long</source>
        <translation>健康，回答长四倍</translation>
    </message>
    <message>
        <source>Healthy, at twice the load</source>
        <translation>健康，两倍负载</translation>
    </message>
    <message>
        <source>Healthy, but two to three times as slow</source>
        <translation>健康，但慢两到三倍</translation>
    </message>
    <message>
        <source>Down for 2 s</source>
        <translation>中断 2 秒</translation>
    </message>
    <message>
        <source>Bursts of errors</source>
        <translation>成阵的错误</translation>
    </message>
    <message>
        <source>One in ten is a 504 after 8 s</source>
        <translation>十分之一在 8 秒后返回 504</translation>
    </message>
    <message>
        <source>No answer for 20 s</source>
        <translation>20 秒无响应</translation>
    </message>
    <message>
        <source>A quota of 70% of the load</source>
        <translation>配额为负载的 70%</translation>
    </message>
    <message>
        <source>Down for good</source>
        <translation>持续中断</translation>
    </message>
    <message>
        <source>Half fail, for an hour</source>
        <translation>一半失败，持续一小时</translation>
    </message>
    <message>
        <source>It asks %1 first, whose answers may not be as good as those of %2.</source>
        <translation>它先请求 %1，其回答质量可能不如 %2。</translation>
    </message>
    <message>
        <source>%1 back to its default</source>
        <translation>%1 恢复默认</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 设为 %2</translation>
    </message>
    <message>
        <source>Your application must be able to start a half-shown answer again.</source>
        <translation>你的应用必须能够重新开始已显示一半的回答。</translation>
    </message>
    <message>
        <source>It sets %1.</source>
        <translation>将 %1。</translation>
    </message>
    <message>
        <source>In your scenario</source>
        <translation>在你的场景中</translation>
    </message>
    <message>
        <source>In other trouble</source>
        <translation>在其他故障中</translation>
    </message>
    <message>
        <source>No policy met the thresholds with a margin and stayed safe in other trouble. The nearest misses %1.</source>
        <translation>没有策略既能留有余量地满足阈值，又在其他故障中保持安全。最接近的未满足 %1。</translation>
    </message>
    <message>
        <source>Keep the present policy: nothing that was tried is better without being worse somewhere else.</source>
        <translation>请保留当前策略：试过的策略中，没有一个更好而又不在别处变差。</translation>
    </message>
    <message>
        <source>A better policy was found. No choice below is clearly worse than the present one in any kind of trouble.</source>
        <translation>找到了更好的策略。下面的方案在任何一种故障中都不比当前策略明显更差。</translation>
    </message>
    <message>
        <source>A better policy was found. Each choice below meets the thresholds, and is not clearly worse than the present one in any kind of trouble.</source>
        <translation>找到了更好的策略。下面每个方案都满足阈值，且在任何一种故障中都不比当前策略明显更差。</translation>
    </message>
    <message>
        <source>Policies simulated: %1. The figures come from seeds that the search never saw. Trouble strikes the first model.</source>
        <translation>仿真的策略数：%1。指标来自搜索时没有用过的种子。故障发生在第一个模型上。</translation>
    </message>
    <message>
        <source>Every policy, the present one too, ran as %1 would run it once exported.</source>
        <translation>包括当前策略在内，每个策略都按导出后 %1 的实际行为运行。</translation>
    </message>
    <message>
        <source>There is no cheapest choice, because a price is unknown.</source>
        <translation>因为有价格未知，所以没有最便宜的方案。</translation>
    </message>
    <message>
        <source>Most reliable</source>
        <translation>最可靠</translation>
    </message>
    <message>
        <source>Fastest</source>
        <translation>最快</translation>
    </message>
    <message>
        <source>Cheapest</source>
        <translation>最便宜</translation>
    </message>
    <message>
        <source>Success goes from %1 to %2, p99 from %3 to %4, and the cost of 1,000 successes from %5 to %6.</source>
        <translation>成功率从 %1 变为 %2，p99 从 %3 变为 %4，每 1,000 次成功的费用从 %5 变为 %6。</translation>
    </message>
    <message>
        <source>Kinds of trouble in which it answers more requests: %1.</source>
        <translation>它在 %1 种故障中回答的请求更多。</translation>
    </message>
    <message>
        <source>The preset recommended does better in: %1.</source>
        <translation>推荐预设在以下情况中表现更好：%1。</translation>
    </message>
    <message>
        <source>Success · p99 · attempts per request</source>
        <translation>成功率 · p99 · 每请求尝试次数</translation>
    </message>
    <message>
        <source>worse somewhere</source>
        <translation>某处更差</translation>
    </message>
    <message>
        <source>others tried</source>
        <translation>其他试过的</translation>
    </message>
    <message>
        <source>That is so near the limit that no number of requests would show that it holds in general.</source>
        <translation>这与界限太接近，再多的请求也无法证明它普遍成立。</translation>
    </message>
    <message>
        <source>But %1 requests are too few to show that it holds in general. That would take about %2.</source>
        <translation>但 %1 个请求太少，无法证明它普遍成立。大约需要 %2 个。</translation>
    </message>
    <message>
        <source>p%1 needs %2</source>
        <translation>p%1 需要 %2 个</translation>
    </message>
    <message>
        <source>%1 successful requests are too few for some percentiles, which may really be higher: %2.</source>
        <translation>%1 个成功请求对某些百分位数来说太少，真实值可能更高：%2。</translation>
    </message>
    <message>
        <source>That is too few to prove the thresholds.</source>
        <translation>数量太少，不足以证明阈值成立。</translation>
    </message>
    <message>
        <source>This is a simulation.</source>
        <translation>这是仿真。</translation>
    </message>
    <message>
        <source>Errors from %1 came in bursts, where a quick retry meets the same error. Bursts: %2, with %3 of its errors.</source>
        <translation>%1 的错误成阵出现，此时快速重试会遇到同样的错误。共 %2 阵，占其错误的 %3。</translation>
    </message>
    <message>
        <source>Your own policy lost more requests than the provider did: its breaker or queue turned away %1, and the provider failed %2. Some of the first might have failed anyway. Compare it with the preset none to see.</source>
        <translation>你自己的策略丢掉的请求比服务商更多：熔断器或队列拒绝了 %1 个，服务商失败了 %2 个。前者中有些可能本来也会失败。可与“无”预设对比来确认。</translation>
    </message>
    <message>
        <source>Failover lost cache hits: the fallback read about %1 input tokens afresh that %2 would have had cached.</source>
        <translation>切换模型损失了缓存命中：备用模型重新读取了约 %1 个输入 token，而它们在 %2 上本已缓存。</translation>
    </message>
    <message>
        <source>That cost %1.</source>
        <translation>这花费了 %1。</translation>
    </message>
    <message>
        <source>more than %1 requests/s</source>
        <translation>超过每秒 %1 个请求</translation>
    </message>
    <message>
        <source>prompts of more than %1 tokens</source>
        <translation>超过 %1 个 token 的提示词</translation>
    </message>
    <message>
        <source>prompts of fewer than %1 tokens</source>
        <translation>少于 %1 个 token 的提示词</translation>
    </message>
    <message>
        <source>answers of more than %1 tokens</source>
        <translation>超过 %1 个 token 的回答</translation>
    </message>
    <message>
        <source>answers of fewer than %1 tokens</source>
        <translation>少于 %1 个 token 的回答</translation>
    </message>
    <message>
        <source>streamed answers</source>
        <translation>流式回答</translation>
    </message>
    <message>
        <source>answers that are not streamed</source>
        <translation>非流式回答</translation>
    </message>
    <message>
        <source>a shared prefix</source>
        <translation>共享前缀</translation>
    </message>
    <message>
        <source>It goes beyond what was measured.</source>
        <translation>它超出了测量范围。</translation>
    </message>
    <message>
        <source>This goes beyond what was measured: %1 was never seen with %2.</source>
        <translation>这超出了测量范围：%1 从未在以下条件下测量过：%2。</translation>
    </message>
    <message>
        <source>It rests on a poor fit.</source>
        <translation>它基于较差的拟合。</translation>
    </message>
    <message>
        <source>It rests on default values.</source>
        <translation>它基于默认值。</translation>
    </message>
    <message>
        <source>Per 1,000 input tokens</source>
        <translation>每 1,000 输入 token</translation>
    </message>
    <message>
        <source>Added to the time to first token for each 1,000 uncached input tokens.</source>
        <translation>每 1,000 个未缓存的输入 token 给首 token 时间增加的时长。</translation>
    </message>
    <message>
        <source>Gap per stream</source>
        <translation>每路流增加的间隔</translation>
    </message>
    <message>
        <source>Added to the time between tokens for each answer that is being made.</source>
        <translation>每多一个正在生成的回答，token 间隔增加的时长。</translation>
    </message>
    <message>
        <source>Prefill per 1,000</source>
        <translation>每 1,000 预填充</translation>
    </message>
    <message>
        <source>How long every answer is held up while the server reads 1,000 uncached input tokens.</source>
        <translation>服务器读取 1,000 个未缓存的输入 token 时，所有回答被拖住的时长。</translation>
    </message>
    <message>
        <source>Prefill chunk</source>
        <translation>预填充块</translation>
    </message>
    <message>
        <source>The most input tokens that are read between one output token and the next.</source>
        <translation>相邻两个输出 token 之间最多读取的输入 token 数。</translation>
    </message>
    <message>
        <source>Queue length</source>
        <translation>队列长度</translation>
    </message>
    <message>
        <source>How many requests may wait for a slot. Further ones are answered 503.</source>
        <translation>可以排队等待槽位的请求数。更多的请求会得到 503。</translation>
    </message>
    <message>
        <source>The share of attempts that fail, each independently of the others.</source>
        <translation>失败的尝试所占的比例，各次相互独立。</translation>
    </message>
    <message>
        <source>Error status</source>
        <translation>错误状态码</translation>
    </message>
    <message>
        <source>The HTTP status of those errors, and of bursts.</source>
        <translation>这些错误以及成阵错误的 HTTP 状态码。</translation>
    </message>
    <message>
        <source>Error delay</source>
        <translation>错误延迟</translation>
    </message>
    <message>
        <source>How long such an error takes to come back.</source>
        <translation>这种错误多久之后返回。</translation>
    </message>
    <message>
        <source>Burst length</source>
        <translation>每阵时长</translation>
    </message>
    <message>
        <source>The mean length of a burst of errors. Without it there are no bursts.</source>
        <translation>一阵错误的平均时长。不设置则没有成阵的错误。</translation>
    </message>
    <message>
        <source>Between bursts</source>
        <translation>两阵间隔</translation>
    </message>
    <message>
        <source>The mean time from the end of one burst to the start of the next.</source>
        <translation>从一阵结束到下一阵开始的平均时间。</translation>
    </message>
    <message>
        <source>Share in a burst</source>
        <translation>阵内失败比例</translation>
    </message>
    <message>
        <source>The share of attempts that fail during a burst.</source>
        <translation>一阵错误期间失败的尝试所占的比例。</translation>
    </message>
    <message>
        <source>A quota, enforced with 429 and a true Retry-After.</source>
        <translation>配额，超出时返回 429 和真实的 Retry-After。</translation>
    </message>
    <message>
        <source>Kind of quota</source>
        <translation>配额类型</translation>
    </message>
    <message>
        <source>A count over the last 60 s, or a bucket that refills steadily.</source>
        <translation>统计最近 60 秒，或使用匀速补充的令牌桶。</translation>
    </message>
    <message>
        <source>Bucket size</source>
        <translation>桶的大小</translation>
    </message>
    <message>
        <source>For a token bucket: how long it takes to refill from empty.</source>
        <translation>用于令牌桶：从空到满所需的时间。</translation>
    </message>
    <message>
        <source>Cache lifetime</source>
        <translation>缓存有效期</translation>
    </message>
    <message>
        <source>How long the start of a prompt stays cached after its last use. Without it nothing is cached.</source>
        <translation>提示词的开头在最后一次使用后保留多久。不设置则不缓存。</translation>
    </message>
    <message>
        <source>Cache block</source>
        <translation>缓存块</translation>
    </message>
    <message>
        <source>Cached tokens come in multiples of this.</source>
        <translation>缓存的 token 数是它的整数倍。</translation>
    </message>
    <message>
        <source>Cache hit rate</source>
        <translation>缓存命中率</translation>
    </message>
    <message>
        <source>The share of attempts that reach the machine which holds their cached prefix.</source>
        <translation>到达持有其缓存前缀的机器的尝试所占的比例。</translation>
    </message>
    <message>
        <source>Cached share</source>
        <translation>已缓存比例</translation>
    </message>
    <message>
        <source>The least share of each prompt that is cached, for traffic whose prompts are not known.</source>
        <translation>每个提示词至少被缓存的比例，用于提示词未知的流量。</translation>
    </message>
    <message>
        <source>Token ratio</source>
        <translation>token 比例</translation>
    </message>
    <message>
        <source>The input tokens that it counts for each one that Breakwater estimates.</source>
        <translation>Breakwater 每估算一个输入 token，它实际计为多少个。</translation>
    </message>
    <message>
        <source>Answer length</source>
        <translation>回答长度</translation>
    </message>
    <message>
        <source>Where the model stops by itself, within the output limit. Otherwise as the prompt says.</source>
        <translation>在输出上限之内，模型自行停止的位置。不设置则按提示词的设置。</translation>
    </message>
    <message>
        <source>For a status, a reset or garbage: how long the error takes to come back.</source>
        <translation>用于状态码、连接重置或乱码：错误多久之后返回。</translation>
    </message>
    <message>
        <source>openai-sdk decides by status alone, sleeps the server&apos;s wait exactly, and gives up on one over 120 s. litellm waits as LiteLLM&apos;s router does, and uses up a model&apos;s retries before it falls back.</source>
        <translation>openai-sdk 只按状态码判断，严格按服务器要求的时间等待，超过 120 秒则放弃。litellm 按 LiteLLM 路由器的方式等待，并在切换模型之前用完当前模型的重试。</translation>
    </message>
    <message>
        <source>No burst length is set.</source>
        <translation>没有设置每阵时长。</translation>
    </message>
    <message>
        <source>There is no error rate and there are no bursts.</source>
        <translation>没有错误率，也没有成阵的错误。</translation>
    </message>
    <message>
        <source>No cache lifetime is set.</source>
        <translation>没有设置缓存有效期。</translation>
    </message>
    <message>
        <source>No slots are set.</source>
        <translation>没有设置槽位。</translation>
    </message>
    <message>
        <source>It is for a server that batches.</source>
        <translation>它用于批处理的服务器。</translation>
    </message>
    <message>
        <source>No quota is set.</source>
        <translation>没有设置配额。</translation>
    </message>
    <message>
        <source>It is for a token bucket.</source>
        <translation>它用于令牌桶。</translation>
    </message>
    <message>
        <source>It is for a status, a reset or garbage.</source>
        <translation>它用于状态码、连接重置或乱码。</translation>
    </message>
    <message>
        <source>Fits the mock to the providers of the selected runs, to try outages and policies for free.</source>
        <translation>按所选运行的服务商拟合模拟服务，以便免费试验故障和策略。</translation>
    </message>
    <message>
        <source>Add to my scenario</source>
        <translation>加入我的场景</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>已加入</translation>
    </message>
    <message>
        <source>Your scenario keeps its providers and its policy, and its simulations use this fit.</source>
        <translation>你的场景保留其服务商和策略，仿真时使用此拟合。</translation>
    </message>
    <message>
        <source>Open as a new scenario</source>
        <translation>作为新场景打开</translation>
    </message>
    <message>
        <source>Or take the measured load as well, with the mock in place of the providers.</source>
        <translation>或者连同实测的负载一起使用，并用模拟服务代替服务商。</translation>
    </message>
    <message>
        <source>Requests a month</source>
        <translation>每月请求数</translation>
    </message>
    <message>
        <source>The volume that the exported decision page prices. Otherwise the test&apos;s own rate, for 30 days.</source>
        <translation>导出的决策页按此用量计算费用。不填则按测试的速率计 30 天。</translation>
    </message>
    <message>
        <source>This sends real traffic. Runs that follow one another may have a minute&apos;s rest between them.</source>
        <translation>这会发送真实流量。先后进行的运行之间可能会休息一分钟。</translation>
    </message>
    <message>
        <source>Searches, in simulated time, for the most reliable, the fastest and the cheapest policy. Each is also tried in eleven other kinds of trouble, and none that is clearly worse there is offered. Nothing is sent.</source>
        <translation>在仿真时间中搜索最可靠、最快和最便宜的策略。每个策略还会在另外十一种故障中试验，明显更差的不会被推荐。不会发送任何请求。</translation>
    </message>
    <message>
        <source>For Breakwater</source>
        <translation>用于 Breakwater</translation>
    </message>
    <message>
        <source>For %1</source>
        <translation>用于 %1</translation>
    </message>
    <message>
        <source>Search only among the settings that this library can express.</source>
        <translation>只在这个库能表达的设置中搜索。</translation>
    </message>
    <message>
        <source>Applied</source>
        <translation>已应用</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>%1 of attempts fail with %2.</source>
        <translation>%1 的尝试以 %2 失败。</translation>
    </message>
    <message>
        <source>An error takes %1 to come back.</source>
        <translation>错误需要 %1 才返回。</translation>
    </message>
    <message>
        <source>noticing a broken stream: LiteLLM can end one as if it were complete</source>
        <translation>发现中断的流：LiteLLM 可能把它当作完整的回答结束</translation>
    </message>
    <message>
        <source>This is the present policy.</source>
        <translation>即当前策略。</translation>
    </message>
    <message>
        <source>Studies of policies</source>
        <translation>策略研究</translation>
    </message>
    <message>
        <source>The log has rows of several models (%1), and all were fitted as one. To fit one model, keep only its rows.</source>
        <translation>日志中有多个模型（%1）的记录，它们被当作一个模型来拟合。要拟合单个模型，请只保留它的记录。</translation>
    </message>
    <message>
        <source>from too few answers</source>
        <translation>回答数量太少</translation>
    </message>
    <message>
        <source>%1 of attempts meet this fault: %2.</source>
        <translation>%1 的尝试遇到这种故障：%2。</translation>
    </message>
    <message>
        <source>%1 always had the same number of users, which does not show how it does under another load. Add a run at a steady rate.</source>
        <translation>%1 的用户数始终不变，看不出它在其他负载下的表现。请再加一次恒定速率的运行。</translation>
    </message>
    <message>
        <source>The answers from %1 were not streamed, and too few differed in length, so the time that a longer one takes is an assumption.</source>
        <translation>%1 的回答不是流式的，而且长度不同的太少，因此更长的回答需要多久只是假设。</translation>
    </message>
    <message>
        <source>%1 simulated requests are too few to show that %2 holds. Make the load longer.</source>
        <translation>%1 个仿真请求太少，无法证明 %2 成立。请延长负载。</translation>
    </message>
    <message>
        <source>Meeting the thresholds comes before each goal.</source>
        <translation>满足阈值优先于各个目标。</translation>
    </message>
    <message>
        <source>The preset recommended would answer %1 here. It is not offered because it is worse than your policy in: %2.</source>
        <translation>推荐预设在这里能回答 %1。之所以不推荐它，是因为它在以下情况中比你的策略更差：%2。</translation>
    </message>
    <message>
        <source>%2 of the errors from %1 came in one stretch, where a quick retry meets the same error.</source>
        <translation>%1 的错误有 %2 集中在一段时间内，此时快速重试会遇到同样的错误。</translation>
    </message>
    <message>
        <source>any load but %1 users</source>
        <translation>%1 个用户以外的任何负载</translation>
    </message>
    <message>
        <source>%1 has not been measured.</source>
        <translation>%1 尚未测量。</translation>
    </message>
    <message>
        <source>The figures and settings below are those of this choice: %1.</source>
        <translation>下面是这个方案的指标和设置：%1。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a length of time.</source>
        <translation>“%1”不是时长。</translation>
    </message>
    <message>
        <source>Hedge budget</source>
        <translation>对冲预算</translation>
    </message>
    <message>
        <source>A model&apos;s hedges in the last 10 s, as a share of its first attempts, and five more. The retry budget also applies.</source>
        <translation>某模型最近 10 秒内的对冲次数上限：其首次尝试数的这一比例，再加五次。重试预算同样适用。</translation>
    </message>
    <message>
        <source>Hedging is off.</source>
        <translation>对冲已关闭。</translation>
    </message>
    <message>
        <source>A simulation is no evidence of what a provider did.</source>
        <translation>仿真不能作为服务商实际表现的证据。</translation>
    </message>
    <message>
        <source>This log does not give the date and time of its requests, which evidence needs.</source>
        <translation>此日志没有请求的日期和时间，无法生成证据。</translation>
    </message>
    <message>
        <source>This run has no provider &quot;%1&quot;. It has: %2.</source>
        <translation>此次运行中没有服务商“%1”。现有：%2。</translation>
    </message>
    <message>
        <source>%1 holds other files, such as %2. Evidence needs a folder of its own.</source>
        <translation>%1 中还有其他文件，如 %2。证据需要单独的文件夹。</translation>
    </message>
    <message>
        <source>Nothing was sent to %1 in this time.</source>
        <translation>这段时间内没有向 %1 发送请求。</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Usual wait</source>
        <translation>通常等待</translation>
    </message>
    <message>
        <source>Cost of failures</source>
        <translation>失败的费用</translation>
    </message>
    <message>
        <source>From (UTC)</source>
        <translation>开始（UTC）</translation>
    </message>
    <message>
        <source>To (UTC)</source>
        <translation>结束（UTC）</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>情况</translation>
    </message>
    <message>
        <source>%1 of %2 attempts were slow, with a wait of about %3</source>
        <translation>%2 次尝试中有 %1 次很慢，等待约 %3</translation>
    </message>
    <message>
        <source>%1 of %2 attempts failed, mostly with: %3</source>
        <translation>%2 次尝试中有 %1 次失败，主要原因：%3</translation>
    </message>
    <message>
        <source>Sent (UTC)</source>
        <translation>发送时间（UTC）</translation>
    </message>
    <message>
        <source>Request id</source>
        <translation>请求 ID</translation>
    </message>
    <message>
        <source>After</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Failed attempts</source>
        <translation>失败的尝试</translation>
    </message>
    <message>
        <source>Mean wait</source>
        <translation>平均等待</translation>
    </message>
    <message>
        <source>An attempt is one HTTP call. Its wait is the time to the first token of a stream, or to the whole of another answer. An answer is slow if its wait is over %1 times the median and a second longer.</source>
        <translation>一次尝试即一次 HTTP 调用。等待时间对流式回答指首 token 时间，对其他回答指完整耗时。等待超过中位数的 %1 倍且多出一秒以上即算慢。</translation>
    </message>
    <message>
        <source>Costs are tokens at the prices that we have for this provider. An attempt that was refused costs nothing; one that broke off or timed out is estimated, and the bill may differ.</source>
        <translation>费用按 token 数和我们掌握的该服务商价格计算。被拒绝的尝试不计费；中断或超时的尝试为估算值，可能与账单不同。</translation>
    </message>
    <message>
        <source>Times come from the client&apos;s clock. A connection that failed or timed out may also be the fault of the network between us.</source>
        <translation>时间取自客户端时钟。连接失败或超时也可能由双方之间的网络造成。</translation>
    </message>
    <message>
        <source>attempts.csv, failures.csv and periods.csv have every row.</source>
        <translation>attempts.csv、failures.csv 和 periods.csv 包含全部记录。</translation>
    </message>
    <message>
        <source>These figures come from a request log. Where it names no time zone, its times are taken to be UTC.</source>
        <translation>这些数字来自请求日志。未标明时区的时间按 UTC 处理。</translation>
    </message>
    <message>
        <source>Attempts that are left out because we were injecting faults of our own: %1.</source>
        <translation>因我方正在注入故障而略去的尝试：%1。</translation>
    </message>
    <message>
        <source>%1 of %2 attempts failed (%3).</source>
        <translation>%2 次尝试中有 %1 次失败（%3）。</translation>
    </message>
    <message>
        <source>They cost about %1.</source>
        <translation>这些失败约花费 %1。</translation>
    </message>
    <message>
        <source>Slow periods: %1.</source>
        <translation>变慢的时段：%1。</translation>
    </message>
    <message>
        <source>Service report: %1</source>
        <translation>服务报告：%1</translation>
    </message>
    <message>
        <source>From %1 to %2 UTC</source>
        <translation>%1 至 %2（UTC）</translation>
    </message>
    <message>
        <source>How this was measured</source>
        <translation>测量方法</translation>
    </message>
    <message>
        <source>The first periods of trouble</source>
        <translation>最早的故障时段</translation>
    </message>
    <message>
        <source>Periods of trouble</source>
        <translation>故障时段</translation>
    </message>
    <message>
        <source>The first failures</source>
        <translation>最早的失败</translation>
    </message>
    <message>
        <source>Failures</source>
        <translation>失败记录</translation>
    </message>
    <message>
        <source>%1 failed %2 of its %3 attempts, and its breaker opened.</source>
        <translation>%1 的 %3 次尝试中有 %2 失败，其熔断器曾打开。</translation>
    </message>
    <message>
        <source>%1 failed %2 of its %3 attempts.</source>
        <translation>%1 的 %3 次尝试中有 %2 失败。</translation>
    </message>
    <message>
        <source>imported log</source>
        <translation>导入的日志</translation>
    </message>
    <message>
        <source>%1 more</source>
        <translation>另有 %1 项</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>The settings that differ from those of the last run with this name.</source>
        <translation>与上一次同名运行不同的设置。</translation>
    </message>
    <message>
        <source>Imported from the request log %1.</source>
        <translation>导入自请求日志 %1。</translation>
    </message>
    <message>
        <source>sent %1 UTC</source>
        <translation>发送于 %1 UTC</translation>
    </message>
    <message>
        <source>%1 tokens in, %2 out</source>
        <translation>输入 %1，输出 %2 token</translation>
    </message>
    <message>
        <source>%1 (estimated)</source>
        <translation>%1（估算）</translation>
    </message>
    <message>
        <source>%1 cached</source>
        <translation>缓存命中 %1</translation>
    </message>
    <message>
        <source>%1 of reasoning</source>
        <translation>推理 %1</translation>
    </message>
    <message>
        <source>finish reason %1</source>
        <translation>结束原因 %1</translation>
    </message>
    <message>
        <source>request id %1</source>
        <translation>请求 ID %1</translation>
    </message>
    <message>
        <source>Errors by model</source>
        <translation>各模型错误率</translation>
    </message>
    <message>
        <source>No attempt has ended.</source>
        <translation>还没有尝试结束。</translation>
    </message>
    <message>
        <source>not watched</source>
        <translation>未监测</translation>
    </message>
    <message>
        <source>Uptime: %1</source>
        <translation>可用率：%1</translation>
    </message>
    <message>
        <source>Minutes down: %1</source>
        <translation>不可用分钟数：%1</translation>
    </message>
    <message>
        <source>Expected a comparison and a limit, such as &quot;%1&quot;.</source>
        <translation>应为比较符加限值，例如“%1”。</translation>
    </message>
    <message>
        <source>Of the prices given for its models. Otherwise the scenario&apos;s.</source>
        <translation>其模型价格所用的货币。默认与场景相同。</translation>
    </message>
    <message>
        <source>The name of a [provider] table. Otherwise the model is at [endpoint].</source>
        <translation>某个 [provider] 表的名称。未设置时模型使用 [endpoint]。</translation>
    </message>
    <message>
        <source>The name shown in reports, unique in the list. Otherwise the model&apos;s name, after its provider&apos;s: relay-a/gpt-4.1.</source>
        <translation>报告中显示的名称，在列表中须唯一。默认为服务商名加模型名，如 relay-a/gpt-4.1。</translation>
    </message>
    <message>
        <source>No model names it.</source>
        <translation>没有模型使用它。</translation>
    </message>
    <message>
        <source>Every model names a provider, and takes nothing from it.</source>
        <translation>每个模型都指定了服务商，不会使用它的任何设置。</translation>
    </message>
    <message>
        <source>Expected a table for each provider, such as [provider.relay-a].</source>
        <translation>每个服务商应写成一个表，例如 [provider.relay-a]。</translation>
    </message>
    <message>
        <source>A provider needs a name, with no space at either end.</source>
        <translation>服务商需要名称，且首尾不能有空格。</translation>
    </message>
    <message>
        <source>No provider is called &quot;%1&quot;.</source>
        <translation>没有名为“%1”的服务商。</translation>
    </message>
    <message>
        <source>Give a model a provider or a URL, not both.</source>
        <translation>模型只能指定服务商或 URL 中的一个。</translation>
    </message>
    <message>
        <source>Prices are in both %1 and %2, and usd_rate can convert only one of them.</source>
        <translation>价格同时使用了 %1 和 %2，而 usd_rate 只能换算其中一种。</translation>
    </message>
    <message>
        <source>%1 has no request with a latency.</source>
        <translation>%1 中没有带延迟的请求。</translation>
    </message>
    <message>
        <source>%1 covers more than ten years. Check the units of its times.</source>
        <translation>%1 的时间跨度超过十年。请检查时间单位。</translation>
    </message>
    <message>
        <source>Answers with no latency, which were left out: %1.</source>
        <translation>因缺少延迟而略去的回答：%1。</translation>
    </message>
    <message>
        <source>%1 / 1M</source>
        <translation>%1 / 百万</translation>
    </message>
    <message>
        <source>The model was removed.</source>
        <translation>已移除该模型。</translation>
    </message>
    <message>
        <source>%1 was removed.</source>
        <translation>已移除 %1。</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Keep as a provider…</source>
        <translation>保存为服务商…</translation>
    </message>
    <message>
        <source>A provider keeps its URL, key and prices for every scenario.</source>
        <translation>服务商会保存 URL、密钥和价格，供所有场景使用。</translation>
    </message>
    <message>
        <source>This scenario&apos;s endpoint</source>
        <translation>本场景的端点</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Price and details</source>
        <translation>价格与详情</translation>
    </message>
    <message>
        <source>%1 (in this file)</source>
        <translation>%1（本文件中）</translation>
    </message>
    <message>
        <source>Add a provider…</source>
        <translation>添加服务商…</translation>
    </message>
    <message>
        <source>Add to my providers…</source>
        <translation>加入我的服务商…</translation>
    </message>
    <message>
        <source>Enter the key…</source>
        <translation>输入密钥…</translation>
    </message>
    <message>
        <source>Edit the provider…</source>
        <translation>编辑服务商…</translation>
    </message>
    <message>
        <source>Update from the provider</source>
        <translation>从服务商更新</translation>
    </message>
    <message>
        <source>This scenario has other settings, prices or measurements for it than the Providers page.</source>
        <translation>本场景中它的设置、价格或测量结果与“服务商”页不同。</translation>
    </message>
    <message>
        <source>The URL, the proxy or a header seems to hold a secret, which would be saved as plain text. Put it in the API key field, or write ${NAME} in a header or proxy to take it from the environment.</source>
        <translation>URL、代理或请求头中似乎含有机密，保存后会成为明文。请填入“API 密钥”栏，或在请求头、代理中写 ${NAME} 以从环境变量读取。</translation>
    </message>
    <message>
        <source>Add a provider</source>
        <translation>添加服务商</translation>
    </message>
    <message>
        <source>Edit the provider</source>
        <translation>编辑服务商</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Connection</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Models and prices</source>
        <translation>模型与价格</translation>
    </message>
    <message>
        <source>What reports call it, such as relay-a.</source>
        <translation>报告中显示的名称，如 relay-a。</translation>
    </message>
    <message>
        <source>Otherwise it is kept in memory until Breakwater ends.</source>
        <translation>否则只保存在内存中，退出 Breakwater 后即消失。</translation>
    </message>
    <message>
        <source>No keyring is running, so the key is kept in memory until Breakwater ends.</source>
        <translation>没有运行中的密钥环，密钥只保存在内存中，退出 Breakwater 后即消失。</translation>
    </message>
    <message>
        <source>API, key variable, headers and proxy</source>
        <translation>API、密钥变量、请求头与代理</translation>
    </message>
    <message>
        <source>Add a model</source>
        <translation>添加模型</translation>
    </message>
    <message>
        <source>Of its prices. A price in grey is the vendor&apos;s list price.</source>
        <translation>其价格所用的货币。灰色价格为厂商标价。</translation>
    </message>
    <message>
        <source>Give the provider a name of at most %1 characters.</source>
        <translation>请为服务商命名，最多 %1 个字符。</translation>
    </message>
    <message>
        <source>There is already a provider called %1.</source>
        <translation>已有名为 %1 的服务商。</translation>
    </message>
    <message>
        <source>Give the provider a URL.</source>
        <translation>请填写服务商的 URL。</translation>
    </message>
    <message>
        <source>Say how many %1 one USD buys, so that its costs can be set beside others.</source>
        <translation>请填写 1 USD 兑换多少 %1，以便与其他费用比较。</translation>
    </message>
    <message>
        <source>Remember the key in the system keyring</source>
        <translation>将密钥保存到系统密钥环</translation>
    </message>
    <message>
        <source>never written to a file</source>
        <translation>不会写入文件</translation>
    </message>
    <message>
        <source>A key is forgotten if the URL moves to another host.</source>
        <translation>URL 改到其他主机后，密钥会被清除。</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>常用服务</translation>
    </message>
    <message>
        <source>Fills in the URL. For a relay, paste its URL below.</source>
        <translation>自动填入 URL。使用中转站时，请在下方粘贴其 URL。</translation>
    </message>
    <message>
        <source>Price unknown</source>
        <translation>价格未知</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>免费</translation>
    </message>
    <message>
        <source>%1 users</source>
        <translation>%1 个用户</translation>
    </message>
    <message>
        <source>%1 requests</source>
        <translation>%1 个请求</translation>
    </message>
    <message>
        <source>%1 retries</source>
        <translation>重试 %1 次</translation>
    </message>
    <message>
        <source>%1 at %2 on %3</source>
        <translation>%1，%2，%3</translation>
    </message>
    <message>
        <source>Probe every %1</source>
        <translation>每 %1 探测一次</translation>
    </message>
    <message>
        <source>Alerts: %1</source>
        <translation>告警：%1</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>完成</translation>
    </message>
    <message>
        <source>Changes take effect as you type.</source>
        <translation>修改即时生效。</translation>
    </message>
    <message>
        <source>How requests arrive.</source>
        <translation>请求以何种方式到达。</translation>
    </message>
    <message>
        <source>For each request</source>
        <translation>每个请求</translation>
    </message>
    <message>
        <source>Incidents</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>Rehearse an outage. Incidents strike in simulations and on the built-in mock. In a live run on a real provider, use Inject fault.</source>
        <translation>演练一次故障。故障作用于仿真和内置模拟服务。对真实服务商实测时，请使用“注入故障”。</translation>
    </message>
    <message>
        <source>How the mock and simulations play a model that has not been measured.</source>
        <translation>模拟服务和仿真如何扮演尚未测量的模型。</translation>
    </message>
    <message>
        <source>Send a test message</source>
        <translation>发送测试消息</translation>
    </message>
    <message>
        <source>Sending…</source>
        <translation>正在发送…</translation>
    </message>
    <message>
        <source>The webhook took the message.</source>
        <translation>Webhook 已接收消息。</translation>
    </message>
    <message>
        <source>The webhook did not take the message: %1.</source>
        <translation>Webhook 未接收消息：%1。</translation>
    </message>
    <message>
        <source>Each rule is judged for each model. Spending is judged for all together.</source>
        <translation>每条规则对每个模型分别判断。花费按所有模型合计判断。</translation>
    </message>
    <message>
        <source>Watch and gateway</source>
        <translation>监测与网关</translation>
    </message>
    <message>
        <source>By default 5 USD for watching, and none for the gateway. It is also the cap of a load test.</source>
        <translation>监测默认 5 USD，网关默认不限。它也是压测的花费上限。</translation>
    </message>
    <message>
        <source>Trouble to rehearse</source>
        <translation>预设故障</translation>
    </message>
    <message>
        <source>Alerts and monitoring</source>
        <translation>告警与监控</translation>
    </message>
    <message>
        <source>Name and currency</source>
        <translation>名称与货币</translation>
    </message>
    <message>
        <source>Arrivals and limits</source>
        <translation>到达方式与上限</translation>
    </message>
    <message>
        <source>What each request asks</source>
        <translation>每个请求的内容</translation>
    </message>
    <message>
        <source>A run passes if</source>
        <translation>通过条件</translation>
    </message>
    <message>
        <source>Write a time as 5s or 800ms, and a share as 99%.</source>
        <translation>时间可写作 5s 或 800ms，比例可写作 99%。</translation>
    </message>
    <message>
        <source>Add a threshold</source>
        <translation>添加阈值</translation>
    </message>
    <message>
        <source>Comparison</source>
        <translation>比较方式</translation>
    </message>
    <message>
        <source>is below</source>
        <translation>小于</translation>
    </message>
    <message>
        <source>is at most</source>
        <translation>不大于</translation>
    </message>
    <message>
        <source>is at least</source>
        <translation>不小于</translation>
    </message>
    <message>
        <source>is above</source>
        <translation>大于</translation>
    </message>
    <message>
        <source>is exactly</source>
        <translation>等于</translation>
    </message>
    <message>
        <source>is not</source>
        <translation>不等于</translation>
    </message>
    <message>
        <source>%1 already has a threshold.</source>
        <translation>%1 已有阈值。</translation>
    </message>
    <message>
        <source>It is first</source>
        <translation>已在首位</translation>
    </message>
    <message>
        <source>Put it first</source>
        <translation>设为首选</translation>
    </message>
    <message>
        <source>%1 did best, so it suits the first place in the fallback order.</source>
        <translation>%1 表现最好，适合放在回退顺序的首位。</translation>
    </message>
    <message>
        <source>Under Models, Test connection checks the URL, key and model first, with one tiny request.</source>
        <translation>“模型”中的“测试连接”会先用一个极小的请求检查 URL、密钥和模型。</translation>
    </message>
    <message>
        <source>To test your own provider, add it on the Providers page, or paste its URL and key under Models on the left.</source>
        <translation>要测试自己的服务商，请在“服务商”页添加，或在左侧“模型”中粘贴 URL 和密钥。</translation>
    </message>
    <message>
        <source>Open %1</source>
        <translation>打开 %1</translation>
    </message>
    <message>
        <source>Writing the evidence…</source>
        <translation>正在生成证据…</translation>
    </message>
    <message>
        <source>Import a log…</source>
        <translation>导入日志…</translation>
    </message>
    <message>
        <source>Limits…</source>
        <translation>保留期限…</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行记录</translation>
    </message>
    <message>
        <source>Lab results</source>
        <translation>实验结果</translation>
    </message>
    <message>
        <source>Import a log</source>
        <translation>导入日志</translation>
    </message>
    <message>
        <source>Whose log is it? One of your providers gives it its prices.</source>
        <translation>这是哪个服务商的日志？选择已有的服务商可使用其价格。</translation>
    </message>
    <message>
        <source>Reading the log…</source>
        <translation>正在读取日志…</translation>
    </message>
    <message>
        <source>Each comparison, tuning and sweep in the Lab is kept here.</source>
        <translation>实验室中每次对比、调优和容量扫描的结果都保存在这里。</translation>
    </message>
    <message>
        <source>Finished</source>
        <translation>完成时间</translation>
    </message>
    <message>
        <source>Tool</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Delete this result for good?</source>
        <translation>永久删除此结果？</translation>
    </message>
    <message>
        <source>The result could not be kept in the history. %1</source>
        <translation>无法将结果保存到历史。%1</translation>
    </message>
    <message>
        <source>The scenario has changed since these results.</source>
        <translation>得出这些结果后，场景已被修改。</translation>
    </message>
    <message>
        <source>Measure %1</source>
        <translation>测量 %1</translation>
    </message>
    <message>
        <source>This sends %1 short requests to each model that you tick. The Lab then simulates those models as they behaved.</source>
        <translation>将向每个勾选的模型发送 %1 个短请求。之后实验室会按实测表现仿真这些模型。</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>It takes about %1.</source>
        <translation>约需 %1。</translation>
    </message>
    <message>
        <source>A price is unknown, so its cost is too.</source>
        <translation>有价格未知，因此费用也未知。</translation>
    </message>
    <message>
        <source>It costs nothing.</source>
        <translation>不产生费用。</translation>
    </message>
    <message>
        <source>The key of %1 is missing. Enter it again.</source>
        <translation>缺少 %1 的密钥。请重新输入。</translation>
    </message>
    <message>
        <source>The measurements are stored with the provider.</source>
        <translation>测量结果已随服务商保存。</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Restart with the changed scenario</source>
        <translation>按修改后的场景重启</translation>
    </message>
    <message>
        <source>Charts</source>
        <translation>图表</translation>
    </message>
    <message>
        <source>Shows it on the Test and Requests pages, from where it can be exported.</source>
        <translation>在“测试”和“请求”页中查看，并可从那里导出。</translation>
    </message>
    <message>
        <source>Carries your application&apos;s own traffic through the policy.</source>
        <translation>让你的应用流量经过该策略转发。</translation>
    </message>
    <message>
        <source>It spends at most %1 a day.</source>
        <translation>每天最多花费 %1。</translation>
    </message>
    <message>
        <source>Set your application&apos;s base URL to this address.</source>
        <translation>请将应用的基础 URL 设为此地址。</translation>
    </message>
    <message>
        <source>Since %1</source>
        <translation>始于 %1</translation>
    </message>
    <message>
        <source>%1 ok</source>
        <translation>成功 %1</translation>
    </message>
    <message>
        <source>%1 spent</source>
        <translation>已花费 %1</translation>
    </message>
    <message>
        <source>Start watching</source>
        <translation>开始监测</translation>
    </message>
    <message>
        <source>Start the gateway</source>
        <translation>启动网关</translation>
    </message>
    <message>
        <source>firing</source>
        <translation>告警中</translation>
    </message>
    <message>
        <source>quiet</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>too few requests</source>
        <translation>请求太少</translation>
    </message>
    <message>
        <source>Rules and webhook…</source>
        <translation>规则与 Webhook…</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>A page and CSV files about one provider alone, for the time on show. They are safe to send to it.</source>
        <translation>仅含一个服务商在当前时段内情况的网页和 CSV 文件，可放心发给对方。</translation>
    </message>
    <message>
        <source>Monitor</source>
        <translation>监控</translation>
    </message>
    <message>
        <source>Stay in the tray when closed</source>
        <translation>关闭后留在托盘</translation>
    </message>
    <message>
        <source>Evidence for %1…</source>
        <translation>%1 的证据…</translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation>流量</translation>
    </message>
    <message>
        <source>Fires if</source>
        <translation>触发条件</translation>
    </message>
    <message>
        <source>No alert is set, so nobody is told when a model goes down.</source>
        <translation>尚未设置告警，模型不可用时不会通知任何人。</translation>
    </message>
    <message>
        <source>The rules are judged once the watch or the gateway has started with them.</source>
        <translation>监测或网关带着这些规则启动后才会开始判断。</translation>
    </message>
    <message>
        <source>Try a model by hand</source>
        <translation>手动试用模型</translation>
    </message>
    <message>
        <source>Each answer streams here, with its attempts, timing and cost. It may run to 1,024 tokens unless the prompt has an output limit. Nothing from this page is stored.</source>
        <translation>回答会在此流式显示，并附带各次尝试、耗时和费用。若提示词未设输出上限，回答最长 1,024 token。本页内容不会保存。</translation>
    </message>
    <message>
        <source>New conversation</source>
        <translation>新对话</translation>
    </message>
    <message>
        <source>waiting for the keyring</source>
        <translation>正在等待密钥环</translation>
    </message>
    <message>
        <source>key in the keyring</source>
        <translation>密钥在密钥环中</translation>
    </message>
    <message>
        <source>key in memory until Breakwater ends</source>
        <translation>密钥在内存中，退出后消失</translation>
    </message>
    <message>
        <source>key in $%1</source>
        <translation>密钥来自 $%1</translation>
    </message>
    <message>
        <source>key missing: $%1 is not set</source>
        <translation>缺少密钥：未设置 $%1</translation>
    </message>
    <message>
        <source>key missing</source>
        <translation>缺少密钥</translation>
    </message>
    <message>
        <source>no key</source>
        <translation>无密钥</translation>
    </message>
    <message>
        <source>Not tested yet</source>
        <translation>尚未测试</translation>
    </message>
    <message>
        <source>Answered on %1</source>
        <translation>%1 应答正常</translation>
    </message>
    <message>
        <source>Failed on %1</source>
        <translation>%1 测试失败</translation>
    </message>
    <message>
        <source>not measured</source>
        <translation>未测量</translation>
    </message>
    <message>
        <source>%1 answers</source>
        <translation>%1 个回答</translation>
    </message>
    <message>
        <source>poor fit</source>
        <translation>拟合较差</translation>
    </message>
    <message>
        <source>The usual time to the first token, when it was measured.</source>
        <translation>测量时通常的首 token 时间。</translation>
    </message>
    <message>
        <source>One model of each provider, in this order, to test and compare.</source>
        <translation>按此顺序从每个服务商各取一个模型，用于测试和对比。</translation>
    </message>
    <message>
        <source>Providers</source>
        <translation>服务商</translation>
    </message>
    <message>
        <source>No providers yet</source>
        <translation>还没有服务商</translation>
    </message>
    <message>
        <source>Add each relay, vendor or server once, with its URL, key and prices. Any scenario can then pick its models.</source>
        <translation>每个中转站、厂商或服务器只需添加一次，填好 URL、密钥和价格，任何场景都可选用其模型。</translation>
    </message>
    <message>
        <source>The keyring could not be used. %1</source>
        <translation>无法使用密钥环。%1</translation>
    </message>
    <message>
        <source>Measure…</source>
        <translation>测量…</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Remove %1, with its key and measurements? Scenarios and stored runs that use it stay as they are.</source>
        <translation>移除 %1 及其密钥和测量结果？使用它的场景和运行记录保持不变。</translation>
    </message>
    <message>
        <source>New scenario with these</source>
        <translation>用它们新建场景</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>A request&apos;s number, a status, a request id, or words from an error, a prompt or an answer.</source>
        <translation>请求编号、状态码、请求 ID，或错误、提示词、回答中的文字。</translation>
    </message>
    <message>
        <source>No longer in memory. The latest 2,000 requests that went well are kept, and the latest 2,000 others, up to 32 MB of each.</source>
        <translation>已不在内存中。只保留最近 2,000 个顺利完成的请求和最近 2,000 个其他请求，各最多 32 MB。</translation>
    </message>
    <message>
        <source>The gateway never keeps prompts or answers.</source>
        <translation>网关从不保留提示词和回答。</translation>
    </message>
    <message>
        <source>Prompts and answers are never stored. They can be seen only until another run is shown.</source>
        <translation>提示词和回答从不存盘，显示另一次运行后便无法再查看。</translation>
    </message>
    <message>
        <source>no limit</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>Limits of the history</source>
        <translation>历史保留期限</translation>
    </message>
    <message>
        <source>Days to keep a run</source>
        <translation>运行记录保留天数</translation>
    </message>
    <message>
        <source>Most GB for all runs</source>
        <translation>总大小上限（GB）</translation>
    </message>
    <message>
        <source>The oldest runs are deleted first, now and whenever a run starts. Those of the last 24 hours always stay. The Monitor&apos;s uptime comes from stored runs too. 0 means no limit.</source>
        <translation>现在以及每次运行开始时，会从最早的记录删起。最近 24 小时的记录始终保留。监控页的可用率也来自这些记录。0 表示不限。</translation>
    </message>
    <message>
        <source>Runs that this deletes now: %1</source>
        <translation>将立即删除的运行记录：%1</translation>
    </message>
    <message>
        <source>Hour</source>
        <translation>小时</translation>
    </message>
    <message>
        <source>Day</source>
        <translation>天</translation>
    </message>
    <message>
        <source>Week</source>
        <translation>周</translation>
    </message>
    <message>
        <source>The mean time to the first token of a stream, or to the whole of another answer.</source>
        <translation>流式回答的平均首 token 时间，或其他回答的平均完整耗时。</translation>
    </message>
    <message>
        <source>Spend</source>
        <translation>花费</translation>
    </message>
    <message>
        <source>On probes and through the gateway.</source>
        <translation>探测和网关流量的花费。</translation>
    </message>
    <message>
        <source>some errors</source>
        <translation>部分错误</translation>
    </message>
    <message>
        <source>now</source>
        <translation>现在</translation>
    </message>
    <message>
        <source>no recent answer</source>
        <translation>近期无回答</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Sent</source>
        <translation>发送内容</translation>
    </message>
    <message>
        <source>Received</source>
        <translation>收到内容</translation>
    </message>
    <message>
        <source>(Only the first 64 KB are shown.)</source>
        <translation>（仅显示前 64 KB。）</translation>
    </message>
    <message>
        <source>No text came. The timeline has each attempt&apos;s error.</source>
        <translation>没有收到文本。各次尝试的错误见时间线。</translation>
    </message>
    <message>
        <source>This file is damaged, or is from a later version of Breakwater.</source>
        <translation>此文件已损坏，或来自更新版本的 Breakwater。</translation>
    </message>
    <message>
        <source>Cannot delete %1.</source>
        <translation>无法删除 %1。</translation>
    </message>
    <message>
        <source>No keyring is running.</source>
        <translation>没有运行中的密钥环。</translation>
    </message>
    <message>
        <source>The old key of %1 may still be in the keyring. %2</source>
        <translation>%1 的旧密钥可能仍在密钥环中。%2</translation>
    </message>
    <message>
        <source>%1, in a load test</source>
        <translation>%1（压测中）</translation>
    </message>
    <message>
        <source>The key of %1 is missing: the variable %2 is not set.</source>
        <translation>缺少 %1 的密钥：未设置环境变量 %2。</translation>
    </message>
    <message>
        <source>The key of %1 is still being read from the keyring.</source>
        <translation>正在从密钥环读取 %1 的密钥。</translation>
    </message>
    <message>
        <source>%1 has no key.</source>
        <translation>%1 没有密钥。</translation>
    </message>
    <message>
        <source>Show Breakwater</source>
        <translation>显示 Breakwater</translation>
    </message>
    <message>
        <source>The last scenario could not be opened, so this is the demo. %1</source>
        <translation>无法打开上次的场景，现显示演示场景。%1</translation>
    </message>
    <message>
        <source>Monitoring stopped when Breakwater last ended.</source>
        <translation>上次退出 Breakwater 时监控已停止。</translation>
    </message>
    <message>
        <source>Start it again</source>
        <translation>重新启动</translation>
    </message>
    <message>
        <source>Alerts that are firing: %1</source>
        <translation>正在告警：%1</translation>
    </message>
    <message>
        <source>&amp;Import a request log as a run…</source>
        <translation>导入请求日志为运行记录(&amp;I)…</translation>
    </message>
    <message>
        <source>Show or hide the summary</source>
        <translation>显示或隐藏摘要</translation>
    </message>
    <message>
        <source>Test</source>
        <comment>the page</comment>
        <translation>测试</translation>
    </message>
    <message>
        <source>Reports and CSV files…</source>
        <translation>报告和 CSV 文件…</translation>
    </message>
    <message>
        <source>Retries per request</source>
        <translation>每请求重试次数</translation>
    </message>
    <message>
        <source>Spend per hour</source>
        <translation>每小时花费</translation>
    </message>
    <message>
        <source>Breaker opens</source>
        <translation>熔断器打开</translation>
    </message>
    <message>
        <source>Attempts that we cancelled, or that were refused for their content, are not counted. Error texts are cut where they may quote a prompt.</source>
        <translation>我方取消的尝试和因内容被拒的尝试不计入。错误文本在可能引用提示词之处已截断。</translation>
    </message>
    <message>
        <source>An alert&apos;s window is widened to %1, to hold the %2 probes that it needs.</source>
        <translation>某条告警的窗口已放宽到 %1，以容纳它所需的 %2 次探测。</translation>
    </message>
    <message>
        <source>%1 is a share, and so is never over 1. For a percentage, write %2%.</source>
        <translation>%1 是比例，不会超过 1。如指百分比，请写 %2%。</translation>
    </message>
    <message>
        <source>A log is imported whole. from, to and speed are for replaying it.</source>
        <translation>日志总是整体导入。from、to 和 speed 仅用于回放。</translation>
    </message>
    <message>
        <source>The price of %1 was not used, since the log has only: %2.</source>
        <translation>未使用 %1 的价格，因为日志中只有：%2。</translation>
    </message>
    <message>
        <source>The success of %1, %2, is within the noise of %3 for %4.</source>
        <translation>%1 的成功率为 %2，与 %4 的 %3 之差在误差范围内。</translation>
    </message>
    <message>
        <source>The figures below are those of %1 alone, with no retries and no fallback.</source>
        <translation>以下数据只针对 %1，不含重试和回退。</translation>
    </message>
    <message>
        <source>The figures below are those of %1 alone, with no retries and no fallback, as one of the models that nothing clearly beat.</source>
        <translation>以下数据只针对 %1，不含重试和回退。它是没有被明显超过的模型之一。</translation>
    </message>
    <message>
        <source>at %1 requests, with no outage</source>
        <translation>按 %1 个请求计，不含故障</translation>
    </message>
    <message>
        <source>Settings changed: %1</source>
        <translation>已更改的设置：%1</translation>
    </message>
    <message>
        <source>Simulate it now</source>
        <translation>立即仿真</translation>
    </message>
    <message>
        <source>Simulations know nothing yet of %1. Use Measure on the Providers page.</source>
        <translation>仿真还不了解 %1。请在“服务商”页使用“测量”。</translation>
    </message>
    <message>
        <source>Probes pause for the day once they have cost %1.</source>
        <translation>探测费用达到 %1 后，当天暂停探测。</translation>
    </message>
    <message>
        <source>The share of attempts that answered, over the time that was watched. A busy minute counts no more than a quiet one.</source>
        <translation>在监测时段内得到应答的尝试所占比例。繁忙的一分钟与空闲的一分钟权重相同。</translation>
    </message>
    <message>
        <source>A choice has been applied. Below, the present policy is the one before it.</source>
        <translation>已应用一个方案。下文的“当前策略”指应用之前的策略。</translation>
    </message>
    <message>
        <source>Which should come first? The Lab can compare them.</source>
        <translation>哪个应该排在第一？可以在实验室中对比。</translation>
    </message>
    <message>
        <source>Open the Lab</source>
        <translation>打开实验室</translation>
    </message>
    <message>
        <source>Monitoring ends if you quit, and so does any test. What they have measured stays in the history. Quit?</source>
        <translation>退出后监测和正在进行的测试都会结束，已测得的数据会保留在历史中。要退出吗？</translation>
    </message>
    <message>
        <source>The measurements are too short to tell success rates apart by a few percent, whatever the intervals below say. A longer live comparison can.</source>
        <translation>无论下方的区间如何，这些测量都太短，分不出成功率上几个百分点的差别。更长的实测对比可以。</translation>
    </message>
    <message>
        <source>The fit of %1 was poor, so check these figures with a live run before you rely on them.</source>
        <translation>%1 的拟合较差，依赖这些数据之前请先用实测验证。</translation>
    </message>
    <message>
        <source>Say how many %1 one USD buys.</source>
        <translation>请填写 1 美元可兑换多少 %1。</translation>
    </message>
    <message>
        <source>An embedding model and a model that writes cannot stand in for each other.</source>
        <translation>嵌入模型与生成文本的模型不能互为备用。</translation>
    </message>
    <message>
        <source>An embedding model cannot hold a conversation.</source>
        <translation>嵌入模型无法进行对话。</translation>
    </message>
    <message>
        <source>%1 speaks the completions API, which has no tools. Set this to false.</source>
        <translation>%1 使用 completions API，该 API 不支持工具。请将此项设为 false。</translation>
    </message>
    <message>
        <source>This request is not for chat completions, Responses, Messages, completions or embeddings.</source>
        <translation>此请求不属于 chat completions、Responses、Messages、completions 或 embeddings。</translation>
    </message>
    <message>
        <source>A request can ask for at most %1 choices.</source>
        <translation>一个请求最多可要求 %1 个候选回答。</translation>
    </message>
    <message>
        <source>This request is for the %1 API, but a model speaks %2.</source>
        <translation>此请求面向 %1 API，但有模型使用 %2。</translation>
    </message>
    <message>
        <source>This request has %1, so it cannot be played turn by turn. Remove [session] to send it as it is.</source>
        <translation>此请求含有%1，无法逐轮播放。去掉 [session] 即可原样发送。</translation>
    </message>
    <message>
        <source>This request is for the %1 API and has %2, which cannot be translated for a model that speaks %3.</source>
        <translation>此请求面向 %1 API 且含有%2，无法转换给使用 %3 的模型。</translation>
    </message>
    <message>
        <source>This request ends before it begins.</source>
        <translation>此请求的结束时间早于开始时间。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a latency with a known unit. Set load.latency_unit to &quot;s&quot; or &quot;ms&quot;.</source>
        <translation>“%1”不是单位已知的延迟。请将 load.latency_unit 设为 &quot;s&quot; 或 &quot;ms&quot;。</translation>
    </message>
    <message>
        <source>Not sent to a model that speaks another API than the prompt file: %1.</source>
        <translation>以下字段不会发给 API 与提示词文件不同的模型：%1。</translation>
    </message>
    <message>
        <source>Requests in the prompt file that name no output limit: %1. The spend cap reserves the model&apos;s longest answer for each; prompt.max_tokens sets a limit.</source>
        <translation>提示词文件中未写输出上限的请求：%1 个。费用上限会为每个请求按模型的最长回答预留；可用 prompt.max_tokens 设置上限。</translation>
    </message>
    <message>
        <source>Streams in the prompt file that do not ask for usage: %1. Their tokens may be estimates; prompt.stream = true asks for it.</source>
        <translation>提示词文件中未要求返回用量的流式请求：%1 个。其 token 数可能是估算值；设置 prompt.stream = true 即可要求返回。</translation>
    </message>
    <message>
        <source>Rows of the trace without tokens: %1. Each is sent at the size of the one before.</source>
        <translation>流量记录中没有 token 数的行：%1 行。每行按前一行的大小发送。</translation>
    </message>
    <message>
        <source>Give up to %1 different numbers of users from 1 to %2, such as 1,2,4,8.</source>
        <translation>请给出至多 %1 个互不相同的用户数（1 到 %2），例如 1,2,4,8。</translation>
    </message>
    <message>
        <source>No number of users held.</source>
        <translation>没有任何用户数达标。</translation>
    </message>
    <message>
        <source>The highest rate that held is %1 sessions a second.</source>
        <translation>达标的最高速率为每秒 %1 个会话。</translation>
    </message>
    <message>
        <source>The most users that held is %1.</source>
        <translation>达标的最大用户数为 %1。</translation>
    </message>
    <message>
        <source>The most users that held is %1, at %2 tokens a second in all and %3 for each.</source>
        <translation>达标的最大用户数为 %1，此时总计每秒 %2 token，每位用户每秒 %3 token。</translation>
    </message>
    <message>
        <source>numbers are users</source>
        <translation>数字为用户数</translation>
    </message>
    <message>
        <source>tokens/s, all users together</source>
        <translation>所有用户合计 token/s</translation>
    </message>
    <message>
        <source>At the server</source>
        <translation>服务器端</translation>
    </message>
    <message>
        <source>running</source>
        <comment>requests at a server</comment>
        <translation>运行中</translation>
    </message>
    <message>
        <source>waiting</source>
        <comment>requests at a server</comment>
        <translation>排队中</translation>
    </message>
    <message>
        <source>Sweep: %1</source>
        <translation>阶梯加压：%1</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>各步结果</translation>
    </message>
    <message>
        <source>Tokens/s</source>
        <translation>token/s</translation>
    </message>
    <message>
        <source>Per user</source>
        <translation>每位用户</translation>
    </message>
    <message>
        <source>From when a session&apos;s first request was scheduled to the end of its last, pauses included. Over finished sessions.</source>
        <translation>从会话首个请求的计划时间到最后一个请求结束，含停顿。只统计已完成的会话。</translation>
    </message>
    <message>
        <source>Sessions</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>Sessions that began after the warm-up.</source>
        <translation>预热之后开始的会话。</translation>
    </message>
    <message>
        <source>Sessions finished</source>
        <translation>会话完成率</translation>
    </message>
    <message>
        <source>Sessions in which every turn got a complete answer, out of those that finished or failed.</source>
        <translation>每一轮都得到完整回答的会话，占已完成或已失败会话的比例。</translation>
    </message>
    <message>
        <source>Session time p50</source>
        <translation>会话时长 p50</translation>
    </message>
    <message>
        <source>Session time p95</source>
        <translation>会话时长 p95</translation>
    </message>
    <message>
        <source>Cost per finished session</source>
        <translation>每个完成会话的费用</translation>
    </message>
    <message>
        <source>The cost of finished and failed sessions, divided by the finished ones.</source>
        <translation>已完成和已失败会话的费用，除以已完成的会话数。</translation>
    </message>
    <message>
        <source>Spent on failed sessions</source>
        <translation>失败会话的花费</translation>
    </message>
    <message>
        <source>Every turn of the sessions that did not finish.</source>
        <translation>未完成会话的所有轮次。</translation>
    </message>
    <message>
        <source>Turns that changed model</source>
        <translation>更换模型的轮次</translation>
    </message>
    <message>
        <source>Turns answered by another model than the turn before, in failing over or coming back.</source>
        <translation>因切换到备用或切回而由不同于上一轮的模型回答的轮次。</translation>
    </message>
    <message>
        <source>Cached tokens lost</source>
        <translation>损失的缓存 token</translation>
    </message>
    <message>
        <source>What the turns that changed model would have had cached, going by the turns that did not.</source>
        <translation>按未更换模型的轮次推算，更换模型的轮次本可命中缓存的数量。</translation>
    </message>
    <message>
        <source>Cost of lost cache</source>
        <translation>缓存损失的费用</translation>
    </message>
    <message>
        <source>Those tokens at the first model&apos;s price for fresh input, less its price for cached input.</source>
        <translation>这些 token 按首个模型的未缓存输入价减去缓存输入价计算。</translation>
    </message>
    <message>
        <source>Gap between chunks</source>
        <translation>分块间隔</translation>
    </message>
    <message>
        <source>Every gap between two pieces of output, over all ok streams. Other tools call it inter-token latency.</source>
        <translation>所有成功的流中，每两段输出之间的间隔。其他工具称之为 token 间延迟。</translation>
    </message>
    <message>
        <source>Embedding</source>
        <translation>嵌入</translation>
    </message>
    <message>
        <source>the field &quot;%1&quot;</source>
        <translation>字段“%1”</translation>
    </message>
    <message>
        <source>an answer in the format &quot;%1&quot;</source>
        <translation>“%1”格式的回答</translation>
    </message>
    <message>
        <source>a tool of type &quot;%1&quot;</source>
        <translation>“%1”类型的工具</translation>
    </message>
    <message>
        <source>the tool choice &quot;%1&quot;</source>
        <translation>工具选择“%1”</translation>
    </message>
    <message>
        <source>a message with the role &quot;%1&quot;</source>
        <translation>角色为“%1”的消息</translation>
    </message>
    <message>
        <source>an item of type &quot;%1&quot;</source>
        <translation>“%1”类型的条目</translation>
    </message>
    <message>
        <source>a part of type &quot;%1&quot;</source>
        <translation>“%1”类型的内容</translation>
    </message>
    <message>
        <source>JSON mode without a schema</source>
        <translation>未带结构定义的 JSON 模式</translation>
    </message>
    <message>
        <source>a temperature above 1</source>
        <translation>大于 1 的温度</translation>
    </message>
    <message>
        <source>an image in a tool&apos;s result</source>
        <translation>工具结果中的图片</translation>
    </message>
    <message>
        <source>tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>a format for the answer</source>
        <translation>回答格式的要求</translation>
    </message>
    <message>
        <source>an image</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>stop sequences</source>
        <translation>停止序列</translation>
    </message>
    <message>
        <source>%1 is not the summary of a run.</source>
        <translation>%1 不是某次运行的摘要。</translation>
    </message>
    <message>
        <source>%1 is from an earlier version, and lacks the figures&apos; sampling error. Name the stored run %2, or export it again.</source>
        <translation>%1 来自较早的版本，缺少各指标的抽样误差。请改用已存储的运行 %2，或重新导出。</translation>
    </message>
    <message>
        <source>One of this run and its baseline is simulated and the other is live, so they cannot be compared.</source>
        <translation>本次运行与基线一个是仿真、一个是实测，无法对比。</translation>
    </message>
    <message>
        <source>The baseline&apos;s costs are in %1, and this run&apos;s in %2.</source>
        <translation>基线的费用以 %1 计，而本次运行以 %2 计。</translation>
    </message>
    <message>
        <source>The client did not keep up in the baseline, so its times are not the server&apos;s. Run it again.</source>
        <translation>基线运行中客户端未能跟上，其耗时并非服务器的真实表现。请重新运行。</translation>
    </message>
    <message>
        <source>The baseline has no value for this figure.</source>
        <translation>基线没有这项指标的值。</translation>
    </message>
    <message>
        <source>Against the baseline</source>
        <translation>与基线对比</translation>
    </message>
    <message>
        <source>Baseline</source>
        <translation>基线</translation>
    </message>
    <message>
        <source>This run</source>
        <translation>本次运行</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>95% interval</source>
        <translation>95% 区间</translation>
    </message>
    <message>
        <source>The runs are too short to tell whether %1 %2 holds (it was %3). It does not fail this run; longer runs would decide it.</source>
        <translation>运行太短，无法判断 %1 %2 是否成立（实际为 %3）。本次运行不会因此失败；更长的运行才能判定。</translation>
    </message>
    <message>
        <source>%1 counted the prompts at %2 of the size asked for.</source>
        <translation>%1 统计的提示词大小是所要求大小的 %2。</translation>
    </message>
    <message>
        <source>%1 did not keep to the fixed output length: its answers were %2 of it.</source>
        <translation>%1 未遵守固定输出长度：其回答只有该长度的 %2。</translation>
    </message>
    <message>
        <source>%1 of %2 sessions finished.</source>
        <translation>%2 个会话中有 %1 完成。</translation>
    </message>
    <message>
        <source>Sessions a second, as set: %1.</source>
        <translation>设定的每秒会话数：%1。</translation>
    </message>
    <message>
        <source>Turns</source>
        <translation>轮数</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>last %1 s</source>
        <translation>最近 %1 秒</translation>
    </message>
    <message>
        <source>its own count</source>
        <translation>其自身的统计</translation>
    </message>
    <message>
        <source>No metrics were read</source>
        <translation>未读到指标</translation>
    </message>
    <message>
        <source>KV cache in use</source>
        <translation>KV 缓存占用</translation>
    </message>
    <message>
        <source>By the server&apos;s count</source>
        <translation>服务器的统计</translation>
    </message>
    <message>
        <source>Most running</source>
        <translation>最多运行</translation>
    </message>
    <message>
        <source>Most waiting</source>
        <translation>最多排队</translation>
    </message>
    <message>
        <source>Of all its callers. llama.cpp leaves out those that it had cached.</source>
        <translation>含其所有调用方。llama.cpp 不计已缓存的部分。</translation>
    </message>
    <message>
        <source>Readings of the metrics of %1 that failed: %2. %3</source>
        <translation>读取 %1 的指标失败 %2 次。%3</translation>
    </message>
    <message>
        <source>Turn</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>By a fallback</source>
        <translation>由备用回答</translation>
    </message>
    <message>
        <source>The mean, over the attempts that answered.</source>
        <translation>给出回答的各次尝试的平均值。</translation>
    </message>
    <message>
        <source>Cache hits by turn</source>
        <translation>各轮缓存命中</translation>
    </message>
    <message>
        <source>turn</source>
        <translation>轮次</translation>
    </message>
    <message>
        <source>input cached</source>
        <translation>已缓存的输入</translation>
    </message>
    <message>
        <source>answered by a fallback</source>
        <translation>由备用回答</translation>
    </message>
    <message>
        <source>Sessions lost to one failed turn: %1. Their turns had cost %2.</source>
        <translation>因一轮失败而中断的会话：%1 个。这些会话已花费 %2。</translation>
    </message>
    <message>
        <source>Failover lost cache hits: the %1 turns that changed model read about %2 input tokens afresh.</source>
        <translation>故障切换损失了缓存命中：更换模型的 %1 轮重新读取了约 %2 个输入 token。</translation>
    </message>
    <message>
        <source>No turn was cached. The mock has a cache only with mock.cache_ttl, so the cost is that of a provider without one.</source>
        <translation>没有任何一轮命中缓存。模拟服务只有设置 mock.cache_ttl 才有缓存，因此这里的费用对应没有缓存的服务商。</translation>
    </message>
    <message>
        <source>No turn was cached. The provider may have no cache, not report it, or need a longer prompt.</source>
        <translation>没有任何一轮命中缓存。服务商可能没有缓存、不报告缓存，或需要更长的提示词。</translation>
    </message>
    <message>
        <source>Only the first turn of each conversation is sent. A load of users, or [session], sends them all.</source>
        <translation>每段对话只发送第一轮。使用用户负载或 [session] 可发送全部轮次。</translation>
    </message>
    <message>
        <source>Expected a pause of at most an hour.</source>
        <translation>停顿最长为一小时。</translation>
    </message>
    <message>
        <source>Expected a duration, a range such as &quot;1s..5s&quot;, or { mean = &quot;2s&quot;, stddev = &quot;1s&quot; }.</source>
        <translation>应为时长、&quot;1s..5s&quot; 这样的范围，或 { mean = &quot;2s&quot;, stddev = &quot;1s&quot; }。</translation>
    </message>
    <message>
        <source>Expected the name of a metric, without labels.</source>
        <translation>应为不带标签的指标名称。</translation>
    </message>
    <message>
        <source>Two runs are never exactly alike. Write a bound, such as &quot;&lt;= +10%&quot;.</source>
        <translation>两次运行不会完全相同。请写一个界限，例如 &quot;&lt;= +10%&quot;。</translation>
    </message>
    <message>
        <source>Metrics URL</source>
        <translation>指标 URL</translation>
    </message>
    <message>
        <source>The server&apos;s own Prometheus page, such as http://127.0.0.1:8080/metrics. A load test reads it once a second.</source>
        <translation>服务器自己的 Prometheus 页面，例如 http://127.0.0.1:8080/metrics。负载测试每秒读取一次。</translation>
    </message>
    <message>
        <source>Metric names</source>
        <translation>指标名称</translation>
    </message>
    <message>
        <source>For a server other than vLLM, SGLang and llama.cpp: its names for waiting, running, cache_use, input_tokens and output_tokens.</source>
        <translation>用于 vLLM、SGLang 和 llama.cpp 以外的服务器：填写它对 waiting、running、cache_use、input_tokens 和 output_tokens 的叫法。</translation>
    </message>
    <message>
        <source>Scale the input</source>
        <translation>输入缩放</translation>
    </message>
    <message>
        <source>0.1 makes each of the trace&apos;s prompts a tenth as long.</source>
        <translation>0.1 表示流量记录中的每个提示词缩为十分之一。</translation>
    </message>
    <message>
        <source>Scale the output</source>
        <translation>输出缩放</translation>
    </message>
    <message>
        <source>0.1 makes each of the trace&apos;s answers a tenth as long.</source>
        <translation>0.1 表示流量记录中的每个回答缩为十分之一。</translation>
    </message>
    <message>
        <source>Clip the input</source>
        <translation>输入截断</translation>
    </message>
    <message>
        <source>Longer prompts of the trace are cut to this, after scaling, to fit a context.</source>
        <translation>缩放后仍超过此值的提示词会被截断，以适应上下文。</translation>
    </message>
    <message>
        <source>Clip the output</source>
        <translation>输出截断</translation>
    </message>
    <message>
        <source>Longer answers of the trace are cut to this, after scaling.</source>
        <translation>缩放后仍超过此值的回答会被截断。</translation>
    </message>
    <message>
        <source>Latency unit</source>
        <translation>延迟单位</translation>
    </message>
    <message>
        <source>Of a log&apos;s latency and TTFT, where neither the heading nor the cells say.</source>
        <translation>日志中延迟和 TTFT 的单位，用于表头和单元格都未注明的情况。</translation>
    </message>
    <message>
        <source>End time column</source>
        <translation>结束时间列</translation>
    </message>
    <message>
        <source>TTFT column</source>
        <translation>TTFT 列</translation>
    </message>
    <message>
        <source>Cached tokens column</source>
        <translation>缓存 token 列</translation>
    </message>
    <message>
        <source>Model column</source>
        <translation>模型列</translation>
    </message>
    <message>
        <source>A rule for any number in summary.json, by its path: success_rate &gt;= 99%, latency_ms.p99 &lt; 2s. A plain number is in the unit of the path. With a sign, as in &lt;= +10%, it is a change from --baseline.</source>
        <translation>按路径为 summary.json 中的任一数字设定规则：success_rate &gt;= 99%、latency_ms.p99 &lt; 2s。纯数字的单位与路径一致。带正负号时（如 &lt;= +10%）表示相对 --baseline 的变化。</translation>
    </message>
    <message>
        <source>Sent whatever the answers do (an open loop). With sessions, it counts those.</source>
        <translation>无论回答如何都照常发送（开环）。使用会话时，计的是会话数。</translation>
    </message>
    <message>
        <source>Text, CSV, JSONL, ShareGPT JSON or request bodies; sent in order, then again.</source>
        <translation>文本、CSV、JSONL、ShareGPT JSON 或请求体；按顺序发送，然后从头再来。</translation>
    </message>
    <message>
        <source>Fit the size to the server</source>
        <translation>按服务器的计数调整大小</translation>
    </message>
    <message>
        <source>Generated prompts are lengthened or shortened until the first model counts the size asked for.</source>
        <translation>加长或缩短生成的提示词，直到首个模型统计出的大小与要求一致。</translation>
    </message>
    <message>
        <source>Fixed output length</source>
        <translation>固定输出长度</translation>
    </message>
    <message>
        <source>Sends ignore_eos, so that vLLM, SGLang and llama.cpp write up to the limit.</source>
        <translation>发送 ignore_eos，使 vLLM、SGLang 和 llama.cpp 一直写到上限。</translation>
    </message>
    <message>
        <source>The requests in a session: a number, a range, or { mean, stddev }. For sessions from a prompt file, the most that are played.</source>
        <translation>一个会话中的请求数：数字、范围或 { mean, stddev }。对提示词文件中的会话，则为最多播放的轮数。</translation>
    </message>
    <message>
        <source>Tool definitions</source>
        <translation>工具定义</translation>
    </message>
    <message>
        <source>Their tokens, the same in every session; false for no tools.</source>
        <translation>其 token 数，每个会话都相同；false 表示不带工具。</translation>
    </message>
    <message>
        <source>Tool results</source>
        <translation>工具结果</translation>
    </message>
    <message>
        <source>The tokens that are added at each turn, after the model&apos;s answer.</source>
        <translation>每一轮在模型回答之后加入的 token 数。</translation>
    </message>
    <message>
        <source>Between turns</source>
        <translation>轮间停顿</translation>
    </message>
    <message>
        <source>A duration, a range such as 1s..5s, or { mean, stddev }. Otherwise the load&apos;s think time.</source>
        <translation>时长、1s..5s 这样的范围，或 { mean, stddev }。否则使用负载的思考时间。</translation>
    </message>
    <message>
        <source>A sweep sets the users of each step itself.</source>
        <translation>阶梯加压会自行设定每一步的用户数。</translation>
    </message>
    <message>
        <source>It is for a run with --baseline.</source>
        <translation>它用于带 --baseline 的运行。</translation>
    </message>
    <message>
        <source>Sessions are off.</source>
        <translation>会话已关闭。</translation>
    </message>
    <message>
        <source>An embedding has no output tokens.</source>
        <translation>嵌入没有输出 token。</translation>
    </message>
    <message>
        <source>It is for a live load test.</source>
        <translation>它用于实测的负载测试。</translation>
    </message>
    <message>
        <source>No metrics URL is set.</source>
        <translation>未设置指标 URL。</translation>
    </message>
    <message>
        <source>Expected a URL with no login or query, such as http://127.0.0.1:8080/metrics.</source>
        <translation>应为不带登录信息和查询参数的 URL，例如 http://127.0.0.1:8080/metrics。</translation>
    </message>
    <message>
        <source>A session can have at most %1 turns.</source>
        <translation>一个会话最多 %1 轮。</translation>
    </message>
    <message>
        <source>A trace sets the time and size of each request, so it cannot go with sessions.</source>
        <translation>流量记录决定每个请求的时间和大小，因此不能与会话同用。</translation>
    </message>
    <message>
        <source>%1 cannot be told to write up to the limit.</source>
        <translation>无法要求 %1 一直写到上限。</translation>
    </message>
    <message>
        <source>Agent sessions</source>
        <translation>智能体会话</translation>
    </message>
    <message>
        <source>Sessions of %1 turns</source>
        <translation>每个会话 %1 轮</translation>
    </message>
    <message>
        <source>Each turn sends the whole history again, with the model&apos;s last answer and a tool&apos;s result. The load&apos;s rate then counts sessions.</source>
        <translation>每一轮都重新发送全部历史，并附上模型的上一次回答和工具结果。此时负载的速率计的是会话数。</translation>
    </message>
    <message>
        <source>Send sessions</source>
        <translation>发送会话</translation>
    </message>
    <message>
        <source>Steps the rate up until a threshold breaks, or steps through numbers of users to size a server, and names the highest load that held. Each step runs for the scenario&apos;s duration, without its incidents.</source>
        <translation>逐步提高速率直到某个阈值不达标，或依次使用不同的用户数来评估服务器容量，并给出达标的最高负载。每一步运行场景设定的时长，不含其中的故障。</translation>
    </message>
    <message>
        <source>Rows of the log that are left out, since they are not requests that a model was left to answer: %1.</source>
        <translation>日志中有 %1 行未计入，因为它们不是交给模型作答的请求。</translation>
    </message>
    <message>
        <source>%1 finishes %2 of the sessions, against %3 for %4.</source>
        <translation>%1 完成了 %2 的会话，而 %4 为 %3。</translation>
    </message>
    <message>
        <source>The baseline had another rate or other sizes, so the changes may be the load&apos;s and not the server&apos;s.</source>
        <translation>基线的速率或请求大小与本次不同，因此这些变化可能来自负载，而不是服务器。</translation>
    </message>
    <message>
        <source>But %1 sessions are too few to show that it holds in general. That would take about %2.</source>
        <translation>但 %1 个会话太少，不足以说明它普遍成立。大约需要 %2 个。</translation>
    </message>
    <message>
        <source>Sessions that the end of the run cut short: %1.</source>
        <translation>因运行结束而中断的会话：%1。</translation>
    </message>
    <message>
        <source>All is well</source>
        <translation>一切正常</translation>
    </message>
    <message>
        <source>One server error</source>
        <translation>一次服务器错误</translation>
    </message>
    <message>
        <source>Told to wait</source>
        <translation>被要求等待</translation>
    </message>
    <message>
        <source>A wrong key</source>
        <translation>密钥错误</translation>
    </message>
    <message>
        <source>No credit left</source>
        <translation>额度用尽</translation>
    </message>
    <message>
        <source>A long outage</source>
        <translation>长时间故障</translation>
    </message>
    <message>
        <source>A call that hangs</source>
        <translation>调用挂起</translation>
    </message>
    <message>
        <source>A cut answer</source>
        <translation>回答被切断</translation>
    </message>
    <message>
        <source>An error inside a 200</source>
        <translation>200 响应里的错误</translation>
    </message>
    <message>
        <source>An answer that ends early</source>
        <translation>回答提前结束</translation>
    </message>
    <message>
        <source>Every call is answered.</source>
        <translation>每次调用都得到回答。</translation>
    </message>
    <message>
        <source>The first call gets a 500.</source>
        <translation>第一次调用收到 500。</translation>
    </message>
    <message>
        <source>The first call gets a 429, with Retry-After: 3.</source>
        <translation>第一次调用收到 429，并带有 Retry-After: 3。</translation>
    </message>
    <message>
        <source>Every call gets a 401.</source>
        <translation>每次调用都收到 401。</translation>
    </message>
    <message>
        <source>Every call is told that the account is out of credit.</source>
        <translation>每次调用都被告知账户额度已用尽。</translation>
    </message>
    <message>
        <source>Every call gets a 503.</source>
        <translation>每次调用都收到 503。</translation>
    </message>
    <message>
        <source>The first call is never answered.</source>
        <translation>第一次调用始终得不到回答。</translation>
    </message>
    <message>
        <source>The connection breaks halfway through the first answer.</source>
        <translation>第一个回答进行到一半时连接断开。</translation>
    </message>
    <message>
        <source>The first answer has the status 200, and turns into an error.</source>
        <translation>第一个回答的状态码是 200，随后却变成错误。</translation>
    </message>
    <message>
        <source>The first answer stops halfway, and the connection ends cleanly.</source>
        <translation>第一个回答进行到一半就停止，连接则正常结束。</translation>
    </message>
    <message>
        <source>Drill</source>
        <translation>演练项</translation>
    </message>
    <message>
        <source>What was seen</source>
        <translation>观察到的情况</translation>
    </message>
    <message>
        <source>How to fix it</source>
        <translation>如何修复</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>Fire drill</source>
        <translation>应急演练</translation>
    </message>
    <message>
        <source>Report card</source>
        <translation>成绩单</translation>
    </message>
    <message>
        <source>It fails when all is well, so the other drills were not run.</source>
        <translation>它在一切正常时就失败了，因此没有进行其余演练。</translation>
    </message>
    <message>
        <source>Drills passed: %1 of %2.</source>
        <translation>通过的演练：%1 项，共 %2 项。</translation>
    </message>
    <message>
        <source>Cannot start %1: %2.</source>
        <translation>无法启动 %1：%2。</translation>
    </message>
    <message>
        <source>It crashed.</source>
        <translation>它崩溃了。</translation>
    </message>
    <message>
        <source>Catch the error, and report it.</source>
        <translation>请捕获错误并报告。</translation>
    </message>
    <message>
        <source>It asked again after %1, and got its answer.</source>
        <translation>它在 %1 后再次请求，并得到了回答。</translation>
    </message>
    <message>
        <source>It fell back to %1 after %2, and got its answer.</source>
        <translation>它在 %2 后回退到 %1，并得到了回答。</translation>
    </message>
    <message>
        <source>It reported success, though it never got a whole answer.</source>
        <translation>它从未得到完整的回答，却报告了成功。</translation>
    </message>
    <message>
        <source>Let the error reach the caller. A command must then exit with a status other than 0.</source>
        <translation>请把错误传给调用方。此时命令应以非 0 的状态退出。</translation>
    </message>
    <message>
        <source>It had not ended after %1. Calls made: %2.</source>
        <translation>过了 %1 它仍未结束。调用次数：%2。</translation>
    </message>
    <message>
        <source>Limit the number of retries, and give the whole request a deadline.</source>
        <translation>请限制重试次数，并为整个请求设置截止时间。</translation>
    </message>
    <message>
        <source>The command must ask its question and exit. If it is only slow, raise the patience.</source>
        <translation>命令应当提问后退出。如果它只是比较慢，请调大等待时限。</translation>
    </message>
    <message>
        <source>It reported an error, though every call was answered.</source>
        <translation>每次调用都得到了回答，它却报告了错误。</translation>
    </message>
    <message>
        <source>It must accept any text as an answer, since the mock&apos;s words mean nothing.</source>
        <translation>它必须接受任意文本作为回答，因为模拟服务输出的文字没有含义。</translation>
    </message>
    <message>
        <source>It got its answer. Calls made: %1.</source>
        <translation>它得到了回答。调用次数：%1。</translation>
    </message>
    <message>
        <source>On a 429, wait at least as long as Retry-After says and then ask again, or turn to another model.</source>
        <translation>收到 429 时，至少等待 Retry-After 给出的时间再请求，或改用另一个模型。</translation>
    </message>
    <message>
        <source>It asked again after %1, though it was told to wait 3 s.</source>
        <translation>它被要求等待 3 秒，却在 %1 后就再次请求。</translation>
    </message>
    <message>
        <source>It asked again and was answered, but still reported an error.</source>
        <translation>它再次请求并得到了回答，却仍然报告了错误。</translation>
    </message>
    <message>
        <source>Use the answer of the attempt that succeeds.</source>
        <translation>请使用成功的那次尝试的回答。</translation>
    </message>
    <message>
        <source>It gave up without asking again. A second call would have been answered.</source>
        <translation>它没有再次请求就放弃了。第二次调用本可以得到回答。</translation>
    </message>
    <message>
        <source>Retry a 5xx two or three times, with a wait that grows.</source>
        <translation>对 5xx 重试两到三次，并逐次加长等待。</translation>
    </message>
    <message>
        <source>It repeated a call that cannot succeed. Retries: %1.</source>
        <translation>它重复了不可能成功的调用。重试次数：%1。</translation>
    </message>
    <message>
        <source>Never retry a 401 or a 403: report it, or turn to another key.</source>
        <translation>不要重试 401 或 403：请报告错误，或改用另一个密钥。</translation>
    </message>
    <message>
        <source>Read the error before you retry it. A 429 with the code insufficient_quota lasts until someone pays.</source>
        <translation>重试之前先看清错误。代码为 insufficient_quota 的 429 会一直持续到充值为止。</translation>
    </message>
    <message>
        <source>It reported the error without repeating the call.</source>
        <translation>它报告了错误，没有重复调用。</translation>
    </message>
    <message>
        <source>It retried %1 times, %2 apart, which adds to the provider&apos;s trouble.</source>
        <translation>它重试了 %1 次，间隔 %2，这会加重服务商的故障。</translation>
    </message>
    <message>
        <source>Wait before each retry: begin at about half a second, double it each time, and add jitter.</source>
        <translation>每次重试前都要等待：从约半秒开始，逐次加倍，并加入抖动。</translation>
    </message>
    <message>
        <source>It reported the error after %1. Retries: %2.</source>
        <translation>它在 %1 后报告了错误。重试次数：%2。</translation>
    </message>
    <message>
        <source>No fallback fired.</source>
        <translation>没有触发回退。</translation>
    </message>
    <message>
        <source>It also tried %1.</source>
        <translation>它还尝试了 %1。</translation>
    </message>
    <message>
        <source>It was still waiting after %1.</source>
        <translation>过了 %1 它仍在等待。</translation>
    </message>
    <message>
        <source>Set a timeout: the official SDKs wait ten minutes by default. If yours is longer on purpose, raise the patience.</source>
        <translation>请设置超时：官方 SDK 默认会等十分钟。如果你有意把超时设得更长，请调大等待时限。</translation>
    </message>
    <message>
        <source>It stopped waiting after %1, and reported an error.</source>
        <translation>它在 %1 后停止等待，并报告了错误。</translation>
    </message>
    <message>
        <source>It noticed, and reported an error.</source>
        <translation>它发现了问题，并报告了错误。</translation>
    </message>
    <message>
        <source>It took an error for an answer.</source>
        <translation>它把错误当成了回答。</translation>
    </message>
    <message>
        <source>Look for an error in the body, and in each event of a stream, even when the status is 200.</source>
        <translation>即使状态码是 200，也要检查响应体和流中的每个事件是否含有错误。</translation>
    </message>
    <message>
        <source>It took half an answer for a whole one.</source>
        <translation>它把半个回答当成了完整的回答。</translation>
    </message>
    <message>
        <source>Treat an answer as whole only once its %1 has come.</source>
        <translation>只有收到 %1 之后，才能把回答视为完整。</translation>
    </message>
    <message>
        <source>It made no call to the mock.</source>
        <translation>它没有调用模拟服务。</translation>
    </message>
    <message>
        <source>It must take its base URL from OPENAI_BASE_URL or ANTHROPIC_BASE_URL, and not answer from a cache.</source>
        <translation>它必须从 OPENAI_BASE_URL 或 ANTHROPIC_BASE_URL 读取基础地址，并且不能用缓存作答。</translation>
    </message>
    <message>
        <source>Another caller has the same token.</source>
        <translation>另一个调用方使用了相同的令牌。</translation>
    </message>
    <message>
        <source>routes and weights: the list of models stands for them</source>
        <translation>路由和权重：以模型列表代替</translation>
    </message>
    <message>
        <source>the pool of keys: only %1 is used</source>
        <translation>密钥池：只使用 %1</translation>
    </message>
    <message>
        <source>Cannot take over the listening socket: %1.</source>
        <translation>无法接管监听套接字：%1。</translation>
    </message>
    <message>
        <source>Caller</source>
        <translation>调用方</translation>
    </message>
    <message>
        <source>Commonest error</source>
        <translation>最常见的错误</translation>
    </message>
    <message>
        <source>(no name)</source>
        <translation>（未命名）</translation>
    </message>
    <message>
        <source>Callers</source>
        <translation>调用方</translation>
    </message>
    <message>
        <source>This run has no clock times, so no period can be taken from it.</source>
        <translation>这次运行没有时钟时间，因此无法从中截取时间段。</translation>
    </message>
    <message>
        <source>The runs of this period are in both %1 and %2. Choose a shorter one.</source>
        <translation>这段时间内的运行同时使用了 %1 和 %2。请选择更短的时间段。</translation>
    </message>
    <message>
        <source>Key rejected</source>
        <translation>密钥被拒绝</translation>
    </message>
    <message>
        <source>The list can have at most %1 items.</source>
        <translation>列表最多可有 %1 项。</translation>
    </message>
    <message>
        <source>An item of the list is empty, or is given twice.</source>
        <translation>列表中有一项为空或重复。</translation>
    </message>
    <message>
        <source>Expected a list of models&apos; labels, such as [[&quot;a&quot;, &quot;b&quot;], &quot;c&quot;]. A route&apos;s name needs quotes if it has a dot.</source>
        <translation>应为模型标签的列表，例如 [[&quot;a&quot;, &quot;b&quot;], &quot;c&quot;]。路由名称中若有点号，需要加引号。</translation>
    </message>
    <message>
        <source>Expected a table of at most %1 routes.</source>
        <translation>应为最多包含 %1 条路由的表。</translation>
    </message>
    <message>
        <source>Expected a table, such as { search = &quot;SEARCH_TOKEN&quot; }.</source>
        <translation>应为一个表，例如 { search = &quot;SEARCH_TOKEN&quot; }。</translation>
    </message>
    <message>
        <source>Any HTTP status, or out of credit, slow, no answer, a reset, a cut stream, an error in the stream, garbage, or an early end that looks like a clean one.</source>
        <translation>任意 HTTP 状态码，或额度用尽、变慢、无响应、连接重置、流被切断、流中出错、乱码，以及看似正常的提前结束。</translation>
    </message>
    <message>
        <source>Attempts struck</source>
        <translation>影响的尝试数</translation>
    </message>
    <message>
        <source>It ends once it has struck so many attempts.</source>
        <translation>影响到这么多次尝试之后，故障即告结束。</translation>
    </message>
    <message>
        <source>The wire format. openai is chat completions, which most servers speak. For the gateway it can be a list of all that the provider speaks; a load test uses the first.</source>
        <translation>传输格式。openai 即对话补全，大多数服务器都支持。用于网关时，可以列出该服务商支持的全部格式；压测使用第一个。</translation>
    </message>
    <message>
        <source>azure must be the first of the list.</source>
        <translation>azure 必须是列表的第一项。</translation>
    </message>
    <message>
        <source>The environment variable that holds the key, or a list of them for a pool of keys.</source>
        <translation>保存密钥的环境变量；列出多个即为密钥池。</translation>
    </message>
    <message>
        <source>Weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>Routes</source>
        <translation>路由</translation>
    </message>
    <message>
        <source>For each name that the gateway&apos;s callers may ask for, the labels that may answer, in order. An inner list shares the load. A load test takes the route that begins with the first model.</source>
        <translation>对网关调用方可以请求的每个名称，按顺序列出可以作答的标签。内层列表分担负载。压测使用以第一个模型开头的路由。</translation>
    </message>
    <message>
        <source>Callers&apos; tokens</source>
        <translation>调用方令牌</translation>
    </message>
    <message>
        <source>For each caller, the environment variable that holds its own access token.</source>
        <translation>对每个调用方，保存其专用访问令牌的环境变量。</translation>
    </message>
    <message>
        <source>The route sets the order.</source>
        <translation>顺序由路由决定。</translation>
    </message>
    <message>
        <source>A load test takes one route: the first that begins with the first model.</source>
        <translation>压测只使用一条路由：第一条以第一个模型开头的路由。</translation>
    </message>
    <message>
        <source>The route %1 does not lead to it.</source>
        <translation>路由 %1 不会到达它。</translation>
    </message>
    <message>
        <source>The drill was stopped before its end.</source>
        <translation>演练在结束前被停止。</translation>
    </message>
    <message>
        <source>A command</source>
        <translation>一条命令</translation>
    </message>
    <message>
        <source>A running program</source>
        <translation>正在运行的程序</translation>
    </message>
    <message>
        <source>The mock&apos;s port</source>
        <translation>模拟服务的端口</translation>
    </message>
    <message>
        <source>Patience</source>
        <translation>等待时限</translation>
    </message>
    <message>
        <source>It answered</source>
        <translation>它给出了回答</translation>
    </message>
    <message>
        <source>It reported an error</source>
        <translation>它报告了错误</translation>
    </message>
    <message>
        <source>It is still waiting</source>
        <translation>它仍在等待</translation>
    </message>
    <message>
        <source>Runs your program against the mock once for each kind of trouble, and grades what it does. It must take its base URL from OPENAI_BASE_URL or ANTHROPIC_BASE_URL, and exit with 0 only if it got a whole answer.</source>
        <translation>针对每类故障，让你的程序对模拟服务各运行一次，并给它的表现打分。程序必须从 OPENAI_BASE_URL 或 ANTHROPIC_BASE_URL 读取基础地址，并且只在得到完整回答时以 0 退出。</translation>
    </message>
    <message>
        <source>Point your program at the mock. For each kind of trouble, make it ask one question, and say here what came of it.</source>
        <translation>把你的程序指向模拟服务。针对每类故障，让它提一个问题，再在这里选择结果。</translation>
    </message>
    <message>
        <source>Make your program call %1 now.</source>
        <translation>现在让你的程序调用 %1。</translation>
    </message>
    <message>
        <source>What to drill</source>
        <translation>演练对象</translation>
    </message>
    <message>
        <source>Folder…</source>
        <translation>文件夹…</translation>
    </message>
    <message>
        <source>Start the drill</source>
        <translation>开始演练</translation>
    </message>
    <message>
        <source>The command that runs your program</source>
        <translation>运行你的程序的命令</translation>
    </message>
    <message>
        <source>It failed before it made any call to the mock.</source>
        <translation>它还没有调用模拟服务就失败了。</translation>
    </message>
    <message>
        <source>Check that the command works on its own.</source>
        <translation>请先确认这条命令能单独正常运行。</translation>
    </message>
    <message>
        <source>There is no winner: the data cannot separate %1.</source>
        <translation>没有胜出者：现有数据无法区分 %1。</translation>
    </message>
    <message>
        <source>These are ahead of %1, but with no winner among them: %2.</source>
        <translation>以下几项优于 %1，但它们之间难分高下：%2。</translation>
    </message>
    <message>
        <source>A longer run might find one.</source>
        <translation>运行更久或许能分出高下。</translation>
    </message>
    <message>
        <source>No run named &quot;%1&quot; was stored in that period.</source>
        <translation>该时段内没有名为“%1”的已存运行。</translation>
    </message>
    <message>
        <source>Opens after this many failures in a row, if the last 2 s also saw half as many failures as attempts sent.</source>
        <translation>连续失败达到此次数，且最近 2 秒内失败数不少于已发尝试数的一半时，熔断器打开。</translation>
    </message>
    <message>
        <source>Accuracy of the simulation</source>
        <translation>仿真的准确度</translation>
    </message>
    <message>
        <source>Its share of the load, among the models of one inner list of a route.</source>
        <translation>在路由的同一个内层列表中，它分担的负载比重。</translation>
    </message>
    <message>
        <source>%1 shares the load with no other model in any route.</source>
        <translation>%1 在任何路由中都没有与其他模型分担负载。</translation>
    </message>
    <message>
        <source>Routes and sharing</source>
        <translation>路由与分流</translation>
    </message>
    <message>
        <source>A route gives a name to some of the models, and replaces the order above. Models in an inner list share the load by their weight.</source>
        <translation>路由为一部分模型起一个名字，并取代上面的顺序。同一个内层列表中的模型按权重分担负载。</translation>
    </message>
    <message>
        <source>%1 is past its limit of %2 (it was %3), but the runs are too short to rule out chance. Longer runs would decide it.</source>
        <translation>%1 超出了限值 %2（实际为 %3），但运行太短，无法排除偶然因素。更长的运行才能判定。</translation>
    </message>
    <message>
        <source>The thresholds are for all shards together. Merge them to judge the run.</source>
        <translation>阈值针对全部分片。合并分片后才会判定。</translation>
    </message>
    <message>
        <source>A figure is past its limit, but the runs are too short to rule out chance.</source>
        <translation>有指标超出限值，但运行太短，无法排除偶然因素。</translation>
    </message>
    <message>
        <source>Run %1 may hold requests of this period, and cannot be read. Restore or delete it. %2</source>
        <translation>运行 %1 可能含有这段时间的请求，但无法读取。请恢复或删除它。%2</translation>
    </message>
    <message>
        <source>%1 has no provider or URL, so the mock would answer in place of a real model. Give it one, or write url = &quot;mock&quot;.</source>
        <translation>%1 没有服务商或 URL，模拟服务会代替真实模型作答。请为它指定一个，或写上 url = &quot;mock&quot;。</translation>
    </message>
    <message>
        <source>Credential variables to keep</source>
        <translation>要保留的凭据变量</translation>
    </message>
    <message>
        <source>The program gets a dummy value in each environment variable that looks like a credential, except those named here.</source>
        <translation>凡是看起来像凭据的环境变量，程序得到的都是假值；这里列出的除外。</translation>
    </message>
</context>
</TS>
