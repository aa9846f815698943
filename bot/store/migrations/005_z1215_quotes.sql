-- Moves whose post is a message that the player chose, by the message's channel.
CREATE INDEX steps_quoted ON steps (json_extract(deed, '$.quote.channel_id')) WHERE instr(deed, '"quote"');
