add_subdirectory(guardian)
