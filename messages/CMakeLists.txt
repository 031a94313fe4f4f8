offstage_library(messages
  FOLDERS agent model text settings tree image policy tools workflow wire
  PUBLIC tl::expected fmt::fmt nlohmann_json::nlohmann_json
  PRIVATE tomlplusplus::tomlplusplus ICU::uc ICU::i18n PkgConfig::RE2 csv)

offstage_embed(offstage_messages ${CMAKE_CURRENT_SOURCE_DIR}/policy/words.txt policy_words)

offstage_library(protocol FOLDERS protocol PUBLIC offstage_messages CAF::core)
