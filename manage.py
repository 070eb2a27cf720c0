#!/usr/bin/env python3
from secondthought.cli import main

if __name__ == "__main__":
    main()
