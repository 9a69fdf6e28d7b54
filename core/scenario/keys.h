#pragma once

#include "core/scenario/key.h"
#include "core/scenario/scenario.h"

/// Every key of a scenario, by the table that it is written in.
namespace bw::keys {

const KeyTable<Scenario>& top();
const KeyTable<Endpoint>& endpoint();
/// A provider also takes the keys of endpoint().
const KeyTable<NamedProvider>& provider();
/// A model also takes the keys of endpoint(), price() under `price`, and modelPolicy() under `policy`.
const KeyTable<Model>& model();
const KeyTable<Price>& price();
const KeyTable<PriceTier>& priceTier();
const KeyTable<ServiceTier>& serviceTier();
const KeyTable<Load>& load();
const KeyTable<Stage>& stage();
const KeyTable<Prompt>& prompt();
const KeyTable<Sessions>& sessions();
const KeyTable<Policy>& policy();
const KeyTable<ModelPolicy>& modelPolicy();
const KeyTable<MockModel>& mock();
const KeyTable<Incident>& incident();
const KeyTable<Monitoring>& monitoring();
const KeyTable<AlertRule>& alert();

} // namespace bw::keys
