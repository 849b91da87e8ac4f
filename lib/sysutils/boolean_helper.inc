{ The helper THelper of the Boolean type THelped. }

{$ifndef WithBodies}
type
  THelper = type helper for THelped
    class function Size: Integer; static;
    class function Parse(const S: string): THelped; static;
    class function TryToParse(const S: string; out Value: Boolean): Boolean; static;
    class function ToString(const Value: THelped;
      UseBoolStrs: TUseBoolStrs = TUseBoolStrs.False): string; overload; static;
    function ToString(UseBoolStrs: TUseBoolStrs = TUseBoolStrs.False): string; overload;
    function ToInteger: Integer;
  end;
{$else}
class function THelper.Size: Integer;
begin
  Result := SizeOf(THelped);
end;

class function THelper.Parse(const S: string): THelped;
begin
  Result := StrToBool(S);
end;

class function THelper.TryToParse(const S: string; out Value: Boolean): Boolean;
var
  Parsed: Boolean;
begin
  Result := TryStrToBool(S, Parsed);
  Value := Parsed;
end;

class function THelper.ToString(const Value: THelped; UseBoolStrs: TUseBoolStrs): string;
begin
  Result := BoolToStr(Value, UseBoolStrs = TUseBoolStrs.True);
end;

function THelper.ToString(UseBoolStrs: TUseBoolStrs): string;
begin
  Result := ToString(Self, UseBoolStrs);
end;

function THelper.ToInteger: Integer;
begin
  Result := Ord(Self);
end;
{$endif}
