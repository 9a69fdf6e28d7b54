#include "core/input/log_layout.h"

#include "core/base/text_file.h"
#include "core/input/record_files.h"
#include "core/scenario/toml_document.h"

#include <QJsonArray>
#include <QJsonObject>

#include <algorithm>

namespace bw {

namespace {

const QJsonObject& layoutFile()
{
    constexpr qsizetype kLargest = 1 << 16;
    static const QJsonObject tree = parseToml(TextFile(":/log_layouts.toml").readAll(kLargest), {}).tree;
    return tree;
}

QStringList listIn(const QJsonValue& value)
{
    return value.toVariant().toStringList();
}

std::vector<LogLayout> readLayouts()
{
    std::vector<LogLayout> layouts;
    for (const QJsonValue table : layoutFile()["layout"].toArray()) {
        LogLayout& layout = layouts.emplace_back();
        for (const QJsonValue headings : table["has"].toArray()) {
            auto& signature = layout.signatures.emplace_back();
            for (const QString& heading : listIn(headings))
                signature.push_back(plainHeading(heading.toStdString()));
        }
        for (const LogColumn column : allOf<LogColumn>()) {
            layout.fields[column] = listIn(table[textOf(column)]);
            layout.units[column] = parseDuration(table[textOf(column) + "_unit"].toString());
        }
        layout.timeIsEnd = table["time_is_end"].toBool();
        layout.failed = listIn(table["failed"]);
        layout.kinds = listIn(table["kinds"]);
    }
    return layouts;
}

} // namespace

const LogLayout* LogLayout::of(const std::vector<std::string>& headings)
{
    static const std::vector<LogLayout> layouts = readLayouts();
    const auto isThere = [&](const std::string& heading) { return std::ranges::contains(headings, heading); };
    for (const LogLayout& layout : layouts) {
        for (const auto& signature : layout.signatures) {
            if (std::ranges::all_of(signature, isThere))
                return &layout;
        }
    }
    return nullptr;
}

bool LogLayout::isWrapper(std::string_view key)
{
    static const QStringList wrappers = listIn(layoutFile()["wrappers"]);
    return wrappers.contains(QLatin1StringView(key.data(), std::ssize(key)));
}

const std::vector<std::string>& usualHeadings(LogColumn column)
{
    static const PerEnum<LogColumn, std::vector<std::string>> usual{{{
        {"duems", "sentms", "timestamp", "timestampms", "timestamps", "arrivaltime", "starttime", "createdat",
         "created", "time", "timems", "times", "datetime", "ts", "date", "时间", "请求时间", "时间戳"},
        {"askedinputtokens", "contexttokens", "inputlength", "requesttokens", "inputtokens", "prompttokens",
         "usageprompttokens", "usageinputtokens", "tokensin", "输入tokens", "提示tokens", "输入"},
        {"askedoutputtokens", "generatedtokens", "outputlength", "responsetokens", "outputtokens",
         "completiontokens", "usagecompletiontokens", "usageoutputtokens", "tokensout", "输出tokens", "补全tokens",
         "输出"},
        {"requestid", "reqid", "请求id"},
        {"status", "statuscode", "httpstatus", "outcome", "状态码", "状态"},
        {"latencyms", "durationms", "elapsedms", "responsetimems", "latencys", "latencyseconds", "durations",
         "durationseconds", "latency", "duration", "responsetime", "耗时", "用时"},
        {"ttftms", "ttfts", "timetofirsttokenms"},
        {"cachedtokens", "cachereadinputtokens", "cachereadtokens", "usageprompttokensdetailscachedtokens",
         "usagecachereadinputtokens", "缓存tokens"},
        {"model", "modelname", "模型"},
        {"errormessage", "errortext", "message", "error", "错误信息", "错误"},
        {"endtime", "endedat", "finishedat", "completedat", "结束时间"},
        {"completionstarttime", "firsttokentime", "firsttokenat"},
        {},
        {},
        {},
        {"cachecreationinputtokens", "usagecachecreationinputtokens", "cachewriteinputtokens"},
    }}};
    return usual[column];
}

} // namespace bw
