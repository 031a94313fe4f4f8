offstage_library(actors FOLDERS . session supervisor tracker worker PUBLIC offstage_protocol offstage_ports)
