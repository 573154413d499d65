from xdemineur_py.scoreboard.server.command import main

raise SystemExit(main())
