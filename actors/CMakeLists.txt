offstage_library(actors FOLDERS . capture cluster gate replay session supervisor tracker worker
  PUBLIC offstage_protocol offstage_ports)
