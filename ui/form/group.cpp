#include "ui/form/group.h"

#include "core/scenario/keys.h"
#include "ui/look/icons.h"

namespace bw {

Fold::Fold(const QString& title, const QString& name, Builder build)
    : m_build(std::move(build)), m_button(makeButton(' ' + title, "fold." + name, "link"))
{
    m_button->setCheckable(true);
    m_button->setIconSize({10, 10});
    m_button->setIcon(iconOf(Icon::Right));
    m_head->addWidget(m_button);
    m_head->addStretch();
    setLayout(makeBox<QVBoxLayout>(6, m_head, m_body));
    auto* body = makeBox<QVBoxLayout>(7);
    m_body->setLayout(body);
    m_body->hide();
    connect(m_button, &QPushButton::toggled, this, [this, body](bool open) {
        if (open && m_build)
            std::exchange(m_build, {})(body);
        m_button->setIcon(iconOf(open ? Icon::Down : Icon::Right));
        m_body->setVisible(open);
    });
}

void Fold::setOpen(bool open)
{
    m_button->setChecked(open);
}

Group Group::under(const QString& first) const
{
    return only({first});
}

Group Group::only(const QStringList& firsts) const
{
    Group part = *this;
    std::erase_if(part.m_keys, [&](const KeyInfo& info) { return !firsts.contains(info.path.first()); });
    return part;
}

Group Group::without(const QStringList& firsts) const
{
    Group part = *this;
    std::erase_if(part.m_keys, [&](const KeyInfo& info) { return firsts.contains(info.path.first()); });
    return part;
}

Field* Group::field(const QString& dotted, Field::Layout layout) const
{
    return new Field(*m_editor, m_place, *std::ranges::find(m_keys, dotted.split('.'), &KeyInfo::path), layout);
}

QWidget* Group::editorFor(const KeyInfo& info) const
{
    const KeyPath key = m_place() + info.path;
    const QString& name = info.path.last();
    if (name == "stages")
        return new RowsEditor(*m_editor, key, infosOf(keys::stage()), Tr::tr("Add a ramp"),
                              {{"duration", "30s"}, {"rate", 10}});
    if (name == "tiers")
        return new RowsEditor(*m_editor, key, infosOf(keys::priceTier()), Tr::tr("Add a long-context price"),
                              {{"above", 200'000}});
    if (name == "service_tiers")
        return new RowsEditor(*m_editor, key, infosOf(keys::serviceTier()), Tr::tr("Add a service tier's price"),
                              {{"name", "priority"}});
    if (name == "alert")
        return new RowsEditor(*m_editor, key, infosOf(keys::alert()), Tr::tr("Add an alert"),
                              {{"on", "success_rate"}, {"limit", 0.95}}, writeKeys(keys::alert(), AlertRule()));
    if (info.kind != KeyKind::Pairs)
        return new Field(*m_editor, m_place, info);
    using enum PairsEditor::Values;
    auto* pairs = new PairsEditor(*m_editor, key, info, name == "extra" || name == "routes" ? Toml : Secret);
    if (name == "extra")
        pairs->setExample("temperature", "0.7");
    else if (name == "routes")
        pairs->setExample("big", R"([["a", "b"], "c"])");
    else
        pairs->setExample("X-Team", "${TEAM}");
    return pairs;
}

void Group::add(QVBoxLayout* layout, std::optional<Prominence> prominence) const
{
    for (const KeyInfo& info : m_keys) {
        if (prominence ? info.prominence == *prominence : info.prominence != Prominence::FileOnly)
            layout->addWidget(editorFor(info));
    }
}

void Group::addWithMore(QVBoxLayout* layout, const QString& name) const
{
    add(layout, Prominence::Basic);
    if (std::ranges::count(m_keys, Prominence::Advanced, &KeyInfo::prominence) > 0)
        layout->addWidget(new Fold(Tr::tr("More"), name + ".more",
                                   [group = *this](QVBoxLayout* more) { group.add(more, Prominence::Advanced); }));
}

} // namespace bw
