offstage_library(actors FOLDERS . capture gate session supervisor tracker worker
  PUBLIC offstage_protocol offstage_ports)
