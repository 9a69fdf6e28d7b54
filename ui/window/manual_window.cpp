#include "ui/window/manual_window.h"

#include "core/base/failure.h"
#include "ui/look/theme.h"
#include "ui/widgets/basics.h"

#include <QDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QRegularExpression>
#include <QScreen>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace bw {
namespace {

QUrl urlOf(const QString& page)
{
    return {"qrc:/manual/" + page};
}

QList<std::pair<QString, QString>> contents()
{
    return {{Tr::tr("README.md", "the README in this language"), Tr::tr("Getting started")},
            {Tr::tr("docs/tutorial.md", "the tutorial in this language"), Tr::tr("Tutorial")},
            {"docs/glossary.md", Tr::tr("Glossary")},
            {"docs/window.md", Tr::tr("The window")},
            {"docs/figures.md", Tr::tr("Figures and reports")},
            {"docs/providers.md", Tr::tr("Providers and prices")},
            {"docs/workloads.md", Tr::tr("Workloads")},
            {"docs/scenario.md", Tr::tr("Scenarios")},
            {"docs/keys.md", Tr::tr("Every setting")},
            {"docs/lab.md", Tr::tr("The lab")},
            {"docs/accuracy.md", Tr::tr("Accuracy of the simulation")},
            {"docs/studies.md", Tr::tr("Studies of policies")},
            {"docs/gateway.md", Tr::tr("Gateway")},
            {"docs/drill.md", Tr::tr("Fire drill")},
            {"docs/monitoring.md", Tr::tr("Alerts and monitoring")},
            {"docs/commands.md", Tr::tr("The command line")},
            {"docs/storage.md", Tr::tr("Stored runs")},
            {"docs/performance.md", Tr::tr("Performance")},
            {"NOTICE.md", Tr::tr("Licences")}};
}

/// Markdown, with the spacing that Qt's own import leaves out.
class PageView final : public QTextBrowser {
public:
    PageView() { document()->setDocumentMargin(20); }

private:
    QVariant loadResource(int type, const QUrl& name) override
    {
        static const QRegularExpression picture(R"(!\[[^\]]*\]\([^)]*\))");
        const QVariant content = QTextBrowser::loadResource(type, name);
        if (!content.isValid())
            return content;
        QString text = QString::fromUtf8(content.toByteArray());
        // The window itself is beside the reader, so pictures of it are left out.
        return name.path().endsWith(".md") ? text.remove(picture) : "```\n" + text + "\n```";
    }

    void doSetSource(const QUrl& name, QTextDocument::ResourceType /*type*/) override
    {
        QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
        QTextCursor edit(document());
        edit.beginEditBlock();
        styleTables();
        const QTextBlock wanted = styleBlocks(name.fragment());
        edit.endEditBlock();
        if (wanted.isValid()) {
            moveCursor(QTextCursor::End);
            setTextCursor(QTextCursor(wanted));
        }
    }

    void styleTables()
    {
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            auto* table = qobject_cast<QTextTable*>(frame);
            if (!table)
                continue;
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setBorderBrush(Theme::current().border);
            format.setCellPadding(5);
            format.setTopMargin(6);
            format.setBottomMargin(6);
            table->setFormat(format);
        }
    }

    /// Returns the heading that the anchor names.
    QTextBlock styleBlocks(const QString& anchor)
    {
        QTextBlock wanted;
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            QTextBlockFormat format = block.blockFormat();
            const bool isCode = format.hasProperty(QTextFormat::BlockCodeLanguage);
            if (!isCode && !QTextCursor(block).currentTable()) {
                format.setLineHeight(115, QTextBlockFormat::ProportionalHeight);
                format.setTopMargin(block.textList() ? 3 : 9);
                format.setBottomMargin(block.textList() ? 3 : 9);
            }
            if (format.headingLevel() > 0) {
                format.setTopMargin(18);
                format.setBottomMargin(6);
                wanted = block.text().toLower().replace(' ', '-') == anchor ? block : wanted;
            }
            if (isCode) {
                format.setBackground(Theme::current().window);
                format.setNonBreakableLines(false);
            }
            QTextCursor(block).setBlockFormat(format);
        }
        return wanted;
    }
};

QDialog* makeManual(QWidget* parent)
{
    auto* pages = new QListWidget;
    pages->setObjectName("manualPages");
    pages->setAccessibleName(Tr::tr("Contents"));
    pages->setFixedWidth(176);
    for (const auto& [page, title] : contents()) {
        auto* item = new QListWidgetItem(title, pages);
        item->setData(Qt::UserRole, urlOf(page));
        item->setSizeHint({0, 28});
    }
    auto* view = new PageView;
    view->setObjectName("manualText");
    view->setAccessibleName(Tr::tr("Manual"));
    auto* search = new QLineEdit;
    search->setObjectName("manualSearch");
    search->setPlaceholderText(Tr::tr("Find in this page"));
    search->setAccessibleName(search->placeholderText());
    search->setFixedWidth(pages->width());

    auto* manual = new QDialog(parent, Qt::Window);
    manual->setObjectName("manual");
    manual->setAttribute(Qt::WA_DeleteOnClose);
    manual->setWindowTitle(Tr::tr("Manual") + " – Breakwater");
    manual->setLayout(padded(makeRow(makeColumn(search, pages), view), 8, 8));
    manual->resize(QSize(1060, 760).boundedTo(parent->screen()->availableSize() * 0.92));

    QObject::connect(pages, &QListWidget::currentItemChanged, view, [view](const QListWidgetItem* item) {
        if (item)
            view->setSource(item->data(Qt::UserRole).toUrl());
    });
    QObject::connect(view, &QTextBrowser::sourceChanged, pages, [pages](const QUrl& source) {
        const QSignalBlocker quiet(pages);
        int row = pages->count() - 1;
        while (row >= 0 && pages->item(row)->data(Qt::UserRole).toUrl().path() != source.path())
            --row;
        pages->setCurrentRow(row);
    });
    QObject::connect(search, &QLineEdit::returnPressed, view, [view, search] {
        if (view->find(search->text()))
            return;
        view->moveCursor(QTextCursor::Start);
        view->find(search->text());
    });
    new QShortcut(QKeySequence::Find, search, search, [search] { search->setFocus(); });
    // The English README begins with how to build, which this reader has behind them.
    pages->setCurrentRow(contents().first().first == "README.md" ? 1 : 0);
    view->setFocus();
    return manual;
}

} // namespace

void showManual(QWidget* parent)
{
    auto* manual = parent->findChild<QDialog*>("manual");
    manual = manual ? manual : makeManual(parent);
    manual->show();
    manual->raise();
    manual->activateWindow();
}

} // namespace bw
