offstage_library(actors FOLDERS . session supervisor tracker PUBLIC offstage_protocol offstage_ports)
