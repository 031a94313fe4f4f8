offstage_library(messages
  FOLDERS model text settings tree policy tools workflow wire
  PUBLIC tl::expected fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE tomlplusplus::tomlplusplus ICU::uc ICU::i18n PkgConfig::RE2)
