import sys

from twindoc.commands import main

sys.exit(main())
