from kubosen.cli import main

main()
