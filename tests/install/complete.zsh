# Usage: zsh -f complete.zsh FOLDER LINE. Prints what Tab makes of LINE, with the completions in FOLDER.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=(${(q)1} \$fpath); autoload compinit; compinit -u -D; brio() { print -r \"<\$*>\"END }; print SET''UP"
zpty -r shell output '*SETUP*'
zpty -w shell "$2"$'\t'
zpty -r shell output '*>END*'
zpty -d shell
output=${output##*<}
print -r -- "${output%>END*}"
