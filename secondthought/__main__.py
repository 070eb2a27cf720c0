from secondthought.cli import main

main()
