services:
  undercard:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put the token in .env}
    volumes:
      - leagues:/data
    restart: unless-stopped
    init: true
    stop_grace_period: 15s
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  leagues:
