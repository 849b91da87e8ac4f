{ GUIDs, and asking for interfaces by them. }

function CreateGUID(out GUID: TGuid): Integer;
begin
  if Assigned(OnCreateGUID) then
    Exit(OnCreateGUID(GUID));
  Result := Ord(Checked(SystemCall(CallRandom, PtrInt(@GUID), SizeOf(GUID))) < 0);
  { Version 4, in the variant of RFC 4122. }
  GUID.D3 := GUID.D3 and $0FFF or $4000;
  GUID.D4[0] := GUID.D4[0] and $3F or $80;
end;

function GUIDToString(const GUID: TGuid): string;
begin
  Result := '{' + HexStr(GUID.D1, 8) + '-' + HexStr(GUID.D2, 4) + '-' + HexStr(GUID.D3, 4) + '-'
    + HexStr(GUID.D4[0] shl 8 or GUID.D4[1], 4) + '-' + HexStr(BEtoN(PQWord(@GUID.D4)^), 12) + '}';
end;

function InByteOrder(const GUID: TGuid; Order: TEndian): TGuid;
begin
  Result := GUID;
  if Order = CPUEndian then
    Exit;
  Result.D1 := SwapEndian(GUID.D1);
  Result.D2 := SwapEndian(GUID.D2);
  Result.D3 := SwapEndian(GUID.D3);
end;

function TryStringToGUID(const S: string; out GUID: TGuid): Boolean;
const
  Shape = '{########-####-####-####-############}';
var
  I, Digit: Integer;
  Bytes: PByte;
  Count: Integer = 0;
begin
  GUID := GUID_NULL;
  if Length(S) <> Length(Shape) then
    Exit(False);
  Bytes := @GUID;
  for I := 1 to Length(Shape) do
    if Shape[I] = '#' then
    begin
      Digit := IndexChar(HexDigits, Length(HexDigits), AsciiUpper(S[I]));
      if Digit < 0 then
        Exit(False);
      Bytes[Count shr 1] := Bytes[Count shr 1] shl 4 or Digit;
      Inc(Count);
    end
    else if S[I] <> Shape[I] then
      Exit(False);
  GUID := InByteOrder(GUID, TEndian.Big);
  Result := True;
end;

function StringToGUID(const S: string): TGuid;
begin
  if not TryStringToGUID(S, Result) then
    ConvertError(SInvalidGUID, [S]);
end;

function IsEqualGUID(const A, B: TGuid): Boolean;
begin
  Result := CompareMem(@A, @B, SizeOf(TGuid));
end;

function GuidCase(const GUID: TGuid; const List: array of TGuid): Integer;
begin
  Result := High(List);
  while (Result >= 0) and not IsEqualGUID(GUID, List[Result]) do
    Dec(Result);
end;

function Supports(const Instance: IInterface; const IID: TGuid; out Intf): Boolean;
begin
  Result := (Instance <> nil) and (Instance.QueryInterface(IID, Intf) = S_OK);
end;

function Supports(const Instance: IInterface; const AClass: TClass; out Obj): Boolean;
begin
  Result := Supports(Instance, IObjectInstance, Obj) and TObject(Obj).InheritsFrom(AClass);
  if not Result then
    TObject(Obj) := nil;
end;

function Supports(const Instance: TObject; const IID: TGuid; out Intf): Boolean;
var
  { Uncounted, so that asking does not free an object that nothing refers to yet. }
  Unknown: Pointer;
begin
  Result := (Instance <> nil) and ((Instance.GetInterfaceWeak(IUnknown, Unknown)
    and (IUnknown(Unknown).QueryInterface(IID, Intf) = S_OK)) or Instance.GetInterface(IID, Intf));
end;

function Supports(const Instance: TObject; const IID: ShortString; out Intf): Boolean;
begin
  Result := (Instance <> nil) and Instance.GetInterface(IID, Intf);
end;

function Supports(const Instance: IInterface; const AClass: TClass): Boolean;
var
  Found: TObject;
begin
  Result := Supports(Instance, AClass, Found);
end;

function Supports(const Instance: IInterface; const IID: TGuid): Boolean;
var
  Found: IInterface;
begin
  Result := Supports(Instance, IID, Found);
end;

function Supports(const Instance: TObject; const IID: TGuid): Boolean;
var
  Found: Pointer;
begin
  Result := (Instance <> nil) and Instance.GetInterfaceWeak(IID, Found);
end;

function Supports(const Instance: TObject; const IID: ShortString): Boolean;
begin
  Result := (Instance <> nil) and Supports(Instance.ClassType, IID);
end;

function Supports(const AClass: TClass; const IID: TGuid): Boolean;
begin
  Result := (AClass <> nil) and (AClass.GetInterfaceEntry(IID) <> nil);
end;

function Supports(const AClass: TClass; const IID: ShortString): Boolean;
begin
  Result := (AClass <> nil) and (AClass.GetInterfaceEntryByStr(IID) <> nil);
end;

class function TGuidHelper.Create(const Data; DataEndian: TEndian): TGuid;
begin
  Result := InByteOrder(TGuid(Data), DataEndian);
end;

class function TGuidHelper.Create(const Data; BigEndian: Boolean): TGuid;
begin
  Result := InByteOrder(TGuid(Data), TEndian(Ord(BigEndian)));
end;

class function TGuidHelper.Create(const B: TBytes; DataEndian: TEndian): TGuid;
begin
  Result := Create(B, 0, DataEndian);
end;

class function TGuidHelper.Create(const B: array of Byte; StartIndex: Cardinal;
  DataEndian: TEndian): TGuid;
begin
  if Length(B) - Int64(StartIndex) < SizeOf(TGuid) then
    raise EArgumentException.Create('A GUID needs 16 bytes');
  Result := InByteOrder(PGuid(@B[StartIndex])^, DataEndian);
end;

class function TGuidHelper.Create(const B: array of Byte; StartIndex: Cardinal;
  BigEndian: Boolean): TGuid;
begin
  Result := Create(B, StartIndex, TEndian(Ord(BigEndian)));
end;

class function TGuidHelper.Create(const S: string): TGuid;
begin
  Result := StringToGUID(S);
end;

class function TGuidHelper.Create(A: Integer; B, C: SmallInt; const D: TBytes): TGuid;
begin
  if Length(D) <> 8 then
    raise EArgumentException.Create('The last part of a GUID needs 8 bytes');
  Result := Create(Cardinal(A), Word(B), Word(C), D[0], D[1], D[2], D[3], D[4], D[5], D[6], D[7]);
end;

class function TGuidHelper.Create(A: Integer; B, C: SmallInt; D, E, F, G, H, I, J, K: Byte): TGuid;
begin
  Result := Create(Cardinal(A), Word(B), Word(C), D, E, F, G, H, I, J, K);
end;

class function TGuidHelper.Create(A: Cardinal; B, C: Word; D, E, F, G, H, I, J, K: Byte): TGuid;
begin
  Result.D1 := A;
  Result.D2 := B;
  Result.D3 := C;
  Move(TBytes.Create(D, E, F, G, H, I, J, K)[0], Result.D4, SizeOf(Result.D4));
end;

class function TGuidHelper.NewGuid: TGuid;
begin
  CreateGUID(Result);
end;

function TGuidHelper.ToByteArray(DataEndian: TEndian): TBytes;
begin
  SetLength(Result, SizeOf(TGuid));
  PGuid(Result)^ := InByteOrder(Self, DataEndian);
end;

function TGuidHelper.ToString(SkipBrackets: Boolean): string;
begin
  Result := GUIDToString(Self);
  if SkipBrackets then
    Result := Copy(Result, 2, Length(Result) - 2);
end;
