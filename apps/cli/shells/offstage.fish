function __offstage_candidates
    set -l begun (commandline --current-token --cut-at-cursor)
    offstage complete -- (commandline --current-process --tokenize --cut-at-cursor)[2..] "$begun" 2>/dev/null
end

complete --command offstage --condition '__offstage_candidates | string length --quiet' \
    --no-files --arguments '(__offstage_candidates)'
