{ Helpers that let generic code fold the case of any string, and mask the top bits of a hash. }
unit Generics.Helpers;

{$mode delphi}{$H+}

interface

uses
  SysUtils;

type
  TValueAnsiStringHelper = record helper for AnsiString
    function ToLower: AnsiString;
  end;

  TValueWideStringHelper = record helper for WideString
    function ToLower: WideString;
  end;

  TValueUnicodeStringHelper = record helper for UnicodeString
    function ToLower: UnicodeString;
  end;

  TValueShortStringHelper = record helper for ShortString
    function ToLower: ShortString;
  end;

  TValueUTF8StringHelper = record helper for UTF8String
    function ToLower: UTF8String;
  end;

  TValueRawByteStringHelper = record helper for RawByteString
    function ToLower: RawByteString;
  end;

  TValueUInt32Helper = record helper for UInt32
  const
    BITS_LENGTH = 32;
    SIZED_SIGN_MASK: array[1..32] of UInt32 = (
      $80000000, $C0000000, $E0000000, $F0000000, $F8000000, $FC000000, $FE000000, $FF000000,
      $FF800000, $FFC00000, $FFE00000, $FFF00000, $FFF80000, $FFFC0000, $FFFE0000, $FFFF0000,
      $FFFF8000, $FFFFC000, $FFFFE000, $FFFFF000, $FFFFF800, $FFFFFC00, $FFFFFE00, $FFFFFF00,
      $FFFFFF80, $FFFFFFC0, $FFFFFFE0, $FFFFFFF0, $FFFFFFF8, $FFFFFFFC, $FFFFFFFE, $FFFFFFFF);
    class function GetSignMask: UInt32; static;
    class function GetSizedSignMask(ABits: Byte): UInt32; static;
    class function GetBitsLength: Byte; static;
  end;

implementation

function TValueAnsiStringHelper.ToLower: AnsiString;
begin
  Result := LowerCase(Self);
end;

function TValueWideStringHelper.ToLower: WideString;
begin
  Result := LowerCase(Self);
end;

function TValueUnicodeStringHelper.ToLower: UnicodeString;
begin
  Result := LowerCase(Self);
end;

function TValueShortStringHelper.ToLower: ShortString;
begin
  Result := LowerCase(Self);
end;

function TValueUTF8StringHelper.ToLower: UTF8String;
begin
  Result := LowerCase(Self);
end;

function TValueRawByteStringHelper.ToLower: RawByteString;
begin
  Result := LowerCase(Self);
end;

class function TValueUInt32Helper.GetSignMask: UInt32;
begin
  Result := SIZED_SIGN_MASK[1];
end;

class function TValueUInt32Helper.GetSizedSignMask(ABits: Byte): UInt32;
begin
  Result := SIZED_SIGN_MASK[ABits];
end;

class function TValueUInt32Helper.GetBitsLength: Byte;
begin
  Result := BITS_LENGTH;
end;

end.
