offstage_library(actors FOLDERS . capture gate replay session supervisor tracker worker
  PUBLIC offstage_protocol offstage_ports)
