package catalog

// LocalSettingsAtRoot is the first release that reads settings.local.json at the root of the
// main checkout, and not only in the starting folder.
const LocalSettingsAtRoot = v21 + 211
