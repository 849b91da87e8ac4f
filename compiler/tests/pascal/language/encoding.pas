{ A byte order mark, CRLF, tabs and a closing ^Z change nothing. }
BEGIN
	WRITELN(Length('café' + ShortString('!')) > 4); //~ prints: TRUE
END.
