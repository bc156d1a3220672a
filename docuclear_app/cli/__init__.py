"""The `docuclear` command. Heavy imports wait inside the commands, so that an idle `sync` stays quick."""
