offstage_library(actors FOLDERS . gate session supervisor tracker worker PUBLIC offstage_protocol offstage_ports)
