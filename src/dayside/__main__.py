import sys

from dayside.cli.main import main

sys.exit(main())
