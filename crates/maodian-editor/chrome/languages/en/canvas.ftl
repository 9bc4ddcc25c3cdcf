## Refusals and their fixes

cmd-apply-fix = Apply the offered fix
fix-stop = Stop
fix-show-source = Show the source
fix-open-file = Open that file
fix-save-file = Save it
