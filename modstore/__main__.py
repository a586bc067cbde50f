import sys

from modstore.cli.main import main

sys.exit(main())
