from wordheft.cli import main

main()
