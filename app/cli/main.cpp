#include "app/cli/commands.h"
#include "app/cli/terminal.h"
#include "core/base/platform.h"
#include "core/scenario/writer.h"

#include <CLI/CLI.hpp>

using namespace bw;
using namespace bw::cli;

namespace {

constexpr const char* kExitCodes =
    "Exit codes: 0 done, 1 could not, 2 bad input, 3 spend cap, 99 a threshold or a drill failed, 130 interrupted.";

class CommandLine {
public:
    CommandLine()
    {
        m_app.set_version_flag("--version", "breakwater-cli " BREAKWATER_VERSION);
        m_app.require_subcommand(1);
        m_app.footer(kExitCodes);
        addRunCommands();
        addLabCommands();
        addStoreCommands();
    }

    int execute(int argc, char** argv)
    {
        try {
            m_app.parse(argc, argv);
            return static_cast<int>(m_action());
        } catch (const CLI::ParseError& error) {
            if (argc == 1)
                print(QString::fromStdString(m_app.help()));
            return m_app.exit(error) == 0 ? 0 : static_cast<int>(ExitCode::BadInput);
        } catch (const BadInput& error) {
            tell(m_file.explain(error));
            return static_cast<int>(ExitCode::BadInput);
        } catch (const Failure& failure) {
            tell(failure.message());
            return static_cast<int>(ExitCode::CouldNot);
        } catch (const Cancelled&) {
            tell("Interrupted.");
            return static_cast<int>(ExitCode::Interrupted);
        }
    }

private:
    using ScenarioCommand = ExitCode (*)(const Options&, const ScenarioFile&);

    CLI::App* add(const char* name, const char* purpose, const std::function<ExitCode()>& action)
    {
        return m_app.add_subcommand(name, purpose)->callback([this, action] { m_action = action; });
    }

    static bool isEndless(ScenarioCommand command) { return command == serve || command == watch; }

    static ScenarioFile defaultFileOf(ScenarioCommand command)
    {
        // Without a file the mock is plain and healthy, and answers to any model.
        ScenarioFile file = command == mock ? ScenarioFile() : ScenarioFile::demo();
        if (isEndless(command)) {
            // These describe the demo's load test.
            for (const char* table : {"load", "prompt", "thresholds"})
                file.document.set({table}, QJsonValue::Undefined);
        }
        return file;
    }

    CLI::App* addOnScenario(const char* name, const char* purpose, ScenarioCommand command)
    {
        CLI::App* app = add(name, purpose, [this, command] {
            m_options.isEndless = isEndless(command);
            m_file = scenarioFrom(m_options, defaultFileOf(command));
            if (m_options.isEndless && m_options.subject.empty() && !m_options.url)
                tell("With no scenario and no --url, this is the demo: the mock answers, and has an outage.");
            return command(m_options, m_file);
        });
        app->add_option("SCENARIO", m_options.subject,
                        "A TOML file, or an example: " + ScenarioFile::exampleNames().join(", ").toStdString());
        addSet(app);
        if (command != mock) {
            app->add_option("--url", m_options.url,
                            isEndless(command)
                                ? "The endpoint; with --model, no file is needed"
                                : "The endpoint; without a file, starts a one-model scenario of 20 requests");
            app->add_option("--model", m_options.model, "The first model's name");
            app->add_option("--key-env", m_options.keyEnv, "The environment variable that holds the key");
        }
        return app;
    }

    void addSet(CLI::App* app)
    {
        app->add_option("--set", m_options.assignments, "Any scenario key, dotted: KEY=VALUE; repeatable")
            ->allow_extra_args(false);
    }

    CLI::App* withOut(CLI::App* app)
    {
        app->add_option("--out", m_options.out, "The folder to write reports in");
        return app;
    }

    CLI::App* withJson(CLI::App* app)
    {
        app->add_flag("--json", m_options.json, "Print the result as JSON");
        return app;
    }

    CLI::App* withLoad(CLI::App* app)
    {
        CLI::Option* rate = app->add_option("--rate", m_options.rate, "Requests/s")->check(CLI::Range(1e-6, 1e6));
        app->add_option("--users", m_options.users, "Users, each waiting for its answer")->excludes(rate);
        app->add_option("--duration", m_options.duration, "Such as 30s or 5m; cuts any load short");
        app->add_option("--requests", m_options.requests, "End after this many");
        return withOut(app);
    }

    CLI::Option* addSimulate(CLI::App* app)
    {
        return app->add_flag("--simulate", m_options.simulate, "In virtual time against the mock; sends nothing");
    }
    CLI::Option* addMetrics(CLI::App* app)
    {
        return app
            ->add_option("--metrics-port", m_options.metricsPort, "Serve Prometheus /metrics on this loopback port")
            ->check(CLI::Range(0, 65535));
    }
    void addPort(CLI::App* app)
    {
        app->add_option("--port", m_options.port, "0 takes any free port")->check(CLI::Range(0, 65535));
    }

    CLI::Option* addLibrary(CLI::App* app, const char* purpose)
    {
        return app->add_option("--for", m_options.library, purpose)
            ->check(CLI::IsMember({"openai", "tenacity", "litellm", "resilience4j"}));
    }

    void addRest(CLI::App* app)
    {
        app->add_option("--rest", m_options.rest,
                        "Between live runs on a real endpoint, for its quota to refill (60s)")
            ->excludes("--simulate");
    }

    void addVolume(CLI::App* app)
    {
        app->add_option("--monthly-requests", m_options.monthlyRequests, "The volume that decision.html prices")
            ->check(CLI::Range(1.0, 1e15))
            ->needs("--out");
    }

    void addRunCommands()
    {
        CLI::App* app = withJson(withLoad(addOnScenario("run", "One load test; with no file, the demo", run)));
        app->add_option("--baseline", m_options.baseline,
                        "A stored run or a report folder, for thresholds such as <= +10%; none to skip those");
        CLI::Option* simulate = addSimulate(app);
        addMetrics(app)->excludes(simulate);
        app->add_option("--shard", m_options.shard, "K/N: make one exact share of the load, for merge");
        app->add_option("--start-at", m_options.startAt, "Start at this moment: epoch seconds or ISO 8601")
            ->excludes(simulate);

        withJson(addOnScenario("doctor", "Why an endpoint does not answer", doctor));
        addPort(withOut(addOnScenario("mock", "The mock provider alone, for any client", mock)));
        addDrill();
        CLI::App* gateway =
            addOnScenario("serve", "A local gateway: an application's own traffic through the policy", serve);
        addPort(gateway);
        for (CLI::App* endless :
             {gateway, addOnScenario("watch", "Probe each model on a schedule, with alerts", watch)}) {
            addMetrics(withOut(endless));
            endless->add_option("--duration", m_options.duration, "Stop after this long");
        }
    }

    void addDrill()
    {
        CLI::App* app =
            withJson(withOut(add("drill", "Run your own program against each kind of trouble, and grade it",
                                 [this] { return drill(m_options); })));
        app->add_option("COMMAND", m_options.command,
                        "After --: a program that asks a model, and exits with 0 if it got a whole answer")
            ->required();
        app->add_option("--only", m_options.drills, "These drills alone: A,B,…")
            ->delimiter(',')
            ->allow_extra_args(false);
        app->add_option("--patience", m_options.patience, "How long the program may take over one drill (60s)");
        app->add_option("--keep-env", m_options.keptVariables, "Pass these credential variables unchanged: A,B,…")
            ->delimiter(',')
            ->allow_extra_args(false);
    }

    void addLabCommands()
    {
        CLI::App* app = withLoad(addOnScenario(
            "compare", "The same traffic and faults under several policies, or to several models", compare));
        withJson(app);
        CLI::Option* policies =
            app->add_option("--policies", m_options.policies, "Presets, variants or current: A,B,…")
                ->delimiter(',')
                ->allow_extra_args(false);
        app->add_option("--models", m_options.models, "Labels: A,B,…")
            ->delimiter(',')
            ->allow_extra_args(false)
            ->excludes(policies);
        app->add_option("--seeds", m_options.seeds, "How many seeds to simulate (8)")
            ->check(CLI::Range(1, 1000))
            ->needs(addSimulate(app));
        addRest(app);
        addVolume(app);

        app = withJson(withOut(addOnScenario(
            "sweep", "Step the rate up until a threshold breaks, or step through numbers of users", sweep)));
        addSimulate(app);
        addRest(app);
        app->add_option("--duration", m_options.duration, "Of each step");
        app->add_option("--from,--rate", m_options.from, "The first rate (the scenario's)");
        app->add_option("--to", m_options.to, "The highest rate to try (100 times the first)");
        app->add_option("--factor", m_options.factor, "Each step's rate over the last (1.5)");
        app->add_option("--users", m_options.sweptUsers,
                        "A step for each number of users, in place of rates: 1,2,4,8")
            ->excludes("--from", "--to", "--factor");

        app = withLoad(
            addOnScenario("tune", "Search, in simulated time, for policies that are better and still safe", tune));
        addLibrary(app, "Search only among settings that this library can express");
        addVolume(app);

        app = withOut(add("calibrate", "Write a scenario whose mock behaves as a stored run or a request log did",
                          [this] { return calibrate(m_options); }));
        app->add_option("RUN|LOG", m_options.sources,
                        "Runs' ids, last, the --out folder of a run or a sweep, or one CSV or JSONL file")
            ->required();
        app->add_option("--into", m_options.into, "Print this scenario with the fitted behaviour added");
        app->add_option("--model", m_options.model, "The logged model's name, for its price");
        addSet(app);

        app = addOnScenario("policy", "Print the policy as settings for another library", policy);
        addLibrary(app, "The library")->required();
        app->add_option("--replicas", m_options.replicas, "Divide limits among this many copies of your program")
            ->check(CLI::Range(1, 100'000));
    }

    void addStoreCommands()
    {
        CLI::App* app = add("history", "Stored runs, newest first", [this] { return history(m_options); });
        withJson(app);
        app->add_option("--delete", m_options.remove, "Delete this run");
        app->add_option("--keep-days", m_options.keepDays,
                        "From now on, delete runs that are older; 0 for no limit")
            ->check(CLI::Range(0, 36'500));
        app->add_option("--keep-gb", m_options.keepGigabytes,
                        "From now on, delete the oldest runs past this size; 0 for no limit")
            ->check(CLI::Range(0.0, 1e6));
        app = withOut(add("export", "Write a stored run's reports", [this] { return exportStored(m_options); }));
        app->add_option("RUN", m_options.subject, "An id, or last")->required();
        app->add_option("--provider", m_options.provider,
                        "Write evidence about this provider alone, safe to send to it");
        app->add_option("--from", m_options.since,
                        "Only from this local date or time on; joins a gateway's or a watch's runs");
        app->add_option("--to", m_options.until, "Only up to this time, or to the end of this date");
        app = withOut(add("import", "Store a request log as a run", [this] { return importStored(m_options); }));
        app->add_option("LOG", m_options.subject, "A CSV or JSONL file")->required();
        app->add_option("--provider", m_options.provider, "The provider's name (the file's)");
        app->add_option("--model", m_options.model, "The model of rows that name none");
        addSet(app);
        withOut(add("merge", "Join the shards' records into one report", [this] { return merge(m_options); }))
            ->add_option("DIR", m_options.folders, "Each shard's --out folder")
            ->required();
        add("keys", "Print every scenario key, as Markdown", [] {
            print(keyReference());
            return ExitCode::Success;
        });
    }

    CLI::App m_app{"Load tests, resilience and cost for products that depend on LLM APIs.", "breakwater-cli"};
    Options m_options;
    ScenarioFile m_file;
    std::function<ExitCode()> m_action;
};

} // namespace

int main(int argc, char** argv)
{
    platform::prepareProcess();
    if (QAbstractEventDispatcher* dispatcher = platform::newSocketDispatcher())
        QCoreApplication::setEventDispatcher(dispatcher); // `mock` serves from this thread
    int ownArgumentsOnly = 1;
    const QCoreApplication application(ownArgumentsOnly, argv);
    const int code = CommandLine().execute(argc, argv);
    if (flushOutput())
        return code;
    const bool isOutranked =
        isOneOf(static_cast<ExitCode>(code), ExitCode::Success, ExitCode::Inconclusive, ExitCode::ThresholdFailed);
    return isOutranked ? static_cast<int>(ExitCode::CouldNot) : code;
}
