echo @ready
while read -r word rest; do
    case $word in
        legal) last=$rest ;;
        go) echo thinking; echo "@move $last" ;;
    esac
done
