// Storing components: inheritance, frames, references between roots, every event of the filers, and resources.
program Streaming;
{$mode objfpc}{$H+}
uses SysUtils, Classes, TypInfo, Variants;

type
  TLevel = type Integer;
  TSide = (Port, Starboard);
  TSides = set of TSide;
  ISpeaker = interface ['{6B1D2F40-58A7-4C0E-9A55-0D3C7E1B2A90}'] end;

  TRow = class(TCollectionItem)
  private
    FText: string;
  published
    property Text: string read FText write FText;
  end;

  TBox = class(TComponent, ISpeaker)
  private
    FParent: TComponent; FLevel: TLevel; FLetter: Char; FWide: WideChar; FSingle: Single; FPrice: Currency;
    FWhen: TDateTime; FAny: Variant; FHuge: QWord; FPeer: TComponent; FVoice: ISpeaker; FRows: TCollection;
    FOnUse: TNotifyEvent; FShort: ShortString; FSides: TSides; FBlob: string;
    procedure ReadBlob(Stream: TStream);
    procedure WriteBlob(Stream: TStream);
  protected
    procedure DefineProperties(Filer: TFiler); override;
    procedure GetChildren(Proc: TGetChildProc; Root: TComponent); override;
    procedure SetParentComponent(Value: TComponent); override;
    procedure SetChildOrder(Child: TComponent; Order: Integer); override;
    procedure Loaded; override;
  public
    constructor Create(AOwner: TComponent); override;
    destructor Destroy; override;
  published
    procedure Used(Sender: TObject);
    property Level: TLevel read FLevel write FLevel default 0;
    property Letter: Char read FLetter write FLetter default #0;
    property Wide: WideChar read FWide write FWide default #0;
    property Small: Single read FSingle write FSingle;
    property Price: Currency read FPrice write FPrice;
    property When: TDateTime read FWhen write FWhen;
    property Any: Variant read FAny write FAny;
    property Huge: QWord read FHuge write FHuge default 0;
    property Short: ShortString read FShort write FShort;
    property Sides: TSides read FSides write FSides default [];
    property Peer: TComponent read FPeer write FPeer;
    property Voice: ISpeaker read FVoice write FVoice;
    property Rows: TCollection read FRows write FRows stored False;
    property OnUse: TNotifyEvent read FOnUse write FOnUse;
  end;

  TBase = class(TDataModule)
    procedure Told(Sender: TObject);
  end;
  TDerived = class(TBase);
  TUnlisted = class(TDataModule);

  THooks = class
    procedure Error(Reader: TReader; const Message: string; var Handled: Boolean);
    procedure NoProperty(Reader: TReader; Instance: TPersistent; var Name: string; IsPath: Boolean; var Handled, Skip: Boolean);
    procedure Method(Reader: TReader; const Name: string; var Address: CodePointer; var Failed: Boolean);
    procedure SetMethod(Reader: TReader; Instance: TPersistent; Prop: PPropInfo; const Name: string; var Handled: Boolean);
    procedure Naming(Reader: TReader; Component: TComponent; var Name: string);
    procedure Reference(Reader: TReader; var Name: string);
    procedure NoAncestor(Reader: TReader; const Name: string; Kind: TPersistentClass; var Component: TComponent);
    procedure Creating(Reader: TReader; Kind: TComponentClass; var Component: TComponent);
    procedure Kind(Reader: TReader; const Name: string; var Found: TComponentClass);
    procedure Text(Sender: TObject; const Instance: TPersistent; Prop: PPropInfo; var Content: string);
    procedure WriteMethod(Writer: TWriter; Instance: TPersistent; Prop: PPropInfo; const Value, Usual: TMethod; var Handled: Boolean);
    procedure Ancestor(Writer: TWriter; Component: TComponent; const Name: string; var Found, RootAncestor: TComponent);
    procedure Arrived(Component: TComponent);
  end;

  TRawReader = class(TBinaryObjectReader);
  TRawWriter = class(TBinaryObjectWriter);

const
  Levels: array[0..1] of TIdentMapEntry = ((Value: 1; Name: 'lvLow'), (Value: 2; Name: 'lvHigh'));

var
  Hooks: THooks; Known: TComponent; Resources: array[1..3] of string;

procedure Failed; begin WriteLn(ExceptObject.ClassName, ': ', Exception(ExceptObject).Message) end;
function ToLevel(const Name: string; var Value: LongInt): Boolean; begin Result := IdentToInt(Name, Value, Levels) end;
function OfLevel(Value: LongInt; var Name: string): Boolean; begin Result := IntToIdent(Value, Name, Levels) end;
function Finder(const Name: string): TComponent;
begin if (Known <> nil) and SameText(Name, Known.Name) then Result := Known else Result := nil end;

constructor TBox.Create(AOwner: TComponent); begin inherited; FRows := TCollection.Create(TRow) end;
destructor TBox.Destroy; begin Pointer(FVoice) := nil; FRows.Free; inherited end;
procedure TBox.ReadBlob(Stream: TStream); begin SetLength(FBlob, Stream.Size); Stream.ReadBuffer(FBlob[1], Stream.Size) end;
procedure TBox.WriteBlob(Stream: TStream); begin Stream.WriteBuffer(FBlob[1], Length(FBlob)) end;
procedure TBox.DefineProperties(Filer: TFiler);
begin inherited; Filer.DefineBinaryProperty('Blob', @ReadBlob, @WriteBlob, FBlob <> '') end;
procedure TBox.GetChildren(Proc: TGetChildProc; Root: TComponent);
var Child: TComponent;
begin for Child in Root do if TBox(Child).FParent = Self then Proc(Child) end;
procedure TBox.SetParentComponent(Value: TComponent); begin FParent := Value end;
procedure TBox.SetChildOrder(Child: TComponent; Order: Integer); begin Write(Child.Name, '@', Order, ' '); Child.ComponentIndex := Order end;
procedure TBox.Loaded; begin inherited; Write('loaded:', Name, ' ') end;
procedure TBox.Used(Sender: TObject); begin end;
procedure TBase.Told(Sender: TObject); begin Write('told ', Tag, ' ') end;

procedure THooks.Error(Reader: TReader; const Message: string; var Handled: Boolean); begin WriteLn('error: ', Message); Handled := True end;
procedure THooks.NoProperty(Reader: TReader; Instance: TPersistent; var Name: string; IsPath: Boolean; var Handled, Skip: Boolean);
begin
  Write('no:', Name, IsPath, ' '); Handled := Name <> 'Never'; Skip := True;
end;
procedure THooks.Method(Reader: TReader; const Name: string; var Address: CodePointer; var Failed: Boolean); begin Write('method:', Name, Failed, ' ') end;
procedure THooks.SetMethod(Reader: TReader; Instance: TPersistent; Prop: PPropInfo; const Name: string; var Handled: Boolean);
begin Handled := Name = 'Ignored' end;
procedure THooks.Naming(Reader: TReader; Component: TComponent; var Name: string); begin Name := Name + '2' end;
procedure THooks.Reference(Reader: TReader; var Name: string); begin Write('reference:', Name, ' '); Name := Name + '2' end;
procedure THooks.NoAncestor(Reader: TReader; const Name: string; Kind: TPersistentClass; var Component: TComponent); begin Write('orphan:', Name, ' ') end;
procedure THooks.Creating(Reader: TReader; Kind: TComponentClass; var Component: TComponent); begin Write('new:', Kind.ClassName, ' ') end;
procedure THooks.Kind(Reader: TReader; const Name: string; var Found: TComponentClass); begin if Name = 'TCrate' then Found := TBox end;
procedure THooks.Text(Sender: TObject; const Instance: TPersistent; Prop: PPropInfo; var Content: string); begin Content := Content + '!' end;
procedure THooks.WriteMethod(Writer: TWriter; Instance: TPersistent; Prop: PPropInfo; const Value, Usual: TMethod; var Handled: Boolean);
begin Handled := Value.Code <> nil end;
procedure THooks.Ancestor(Writer: TWriter; Component: TComponent; const Name: string; var Found, RootAncestor: TComponent);
begin Write('ancestor:', Name, ' ') end;
procedure THooks.Arrived(Component: TComponent); begin Write('arrived:', Component.Name, ' ') end;

function Binary(const Source: string): TStringStream;
var Text: TStream;
begin
  Result := TStringStream.Create(''); Text := TStringStream.Create(Source);
  try ObjectTextToBinary(Text, Result) except Failed end;
  Result.Position := 0; Text.Free;
end;

procedure Print(Stream: TStream);
var Text: TStringStream;
begin
  Text := TStringStream.Create(''); Stream.Position := 0;
  ObjectBinaryToText(Stream, Text);
  WriteLn(Stream.Size, ' ', string.Join(' ', Text.DataString.Split([' ', #10], TStringSplitOptions.ExcludeEmpty)));
  Text.Free; Stream.Free;
end;

procedure Show(Root: TComponent; Ancestor: TComponent = nil);
var Stream: TStream;
begin Stream := TMemoryStream.Create; Stream.WriteDescendent(Root, Ancestor); Print(Stream) end;

function Load(const Source: string; Into: TComponent = nil): TBox;
var Stream: TStream;
begin
  Stream := Binary(Source); Result := nil;
  try Result := TBox(Stream.ReadComponent(Into)) except Failed end;
  Stream.Free;
end;

procedure Values;
var Box: TBox; Source: string;
begin
  Box := Load('object A: TBox Level = lvHigh Letter = ''x'' Wide = #300 Small = 1.5 Price = 2.25 When = 40000.5 Any = 7 ' +
    'Huge = 5 Short = ''a''#9 + ''b'' Sides = [Starboard] Left = 3 Top = 4 Blob = {41 4243} OnUse = Used Voice = B ' +
    'Rows = <item Text = ''r'' end item end> object B: TBox Level = 9 Any = 1.5 Peer = Owner object C: TBox Any = True Peer = B end end end');
  WriteLn(Box.Rows.Count, Box.Small:4:1, Box.Price:5:2, Box.When:8:1, ' ', Box.DesignInfo, Box.IsImplementorOf(Box.Voice));
  Box.When := -1 / 1024 / 1024 / 1024 / 1024; Box.Huge := High(QWord);
  Show(Box); Box.Free;
  for Source in TStringArray.Create('Level = lvNone', 'Sides = [Aft]', 'Letter = ''xy''', 'Tag = ''x''', 'Tag.X = 1', 'OnUse = None',
    'Name = ''9''', 'Tag = 1.5', 'Blob = 1', 'object B: TBox end object b: TBox end', 'inherited B: TBox end') do
    Load('object A: TBox ' + Source + ' end').Free;
  Print(Binary('inline A: TBox [2] L = (1 -70000 $FF 5000000000 x ''a''''b'' (nil) False) C = <item N = <> end> ' +
    'S = [] W = #228''' + StringOfChar('w', 70) + ''' E = '''' B = {' + StringOfChar('A', 70) + '} P.Q = A.B object TBox end end'));
end;

procedure Inheritance;
const Form = 'object A: TBox object B: TBox Tag = 1 end object C: TBox Peer = B end end';
var Base, Heir, Frame: TBox;
begin
  Base := Load(Form); Heir := Load(Form);
  Load('inherited A: TBox inherited C: TBox [0] Peer = nil end object D: TBox [1] end inline F: TBox Tag = 2 end end', Heir);
  Frame := TBox(Heir.FindComponent('F'));
  WriteLn(csInline in Frame.ComponentState, csLoading in Frame.ComponentState, FindNestedComponent(Heir, 'D') <> nil);
  Show(Heir, Base);
  TRow(Base.Rows.Add).Text := 'r'; Write(CollectionsEqual(Base.Rows, Heir.Rows));
  TRow(Heir.Rows.Add).Text := 'r'; WriteLn(CollectionsEqual(Base.Rows, Heir.Rows, Base, Heir));
  Base.Free; Heir.Free;
end;

procedure References;
var Box: TBox; Names: TStringList;
begin
  RegisterFindGlobalComponentProc(@Finder); Names := TStringList.Create;
  BeginGlobalLoading;
  Box := Load('object A: TBox Peer = Far.X object B: TBox Peer = Gone.Y end object C: TBox Peer = Near.X end end');
  Write('| '); NotifyGlobalLoading; EndGlobalLoading;
  GetFixupReferenceNames(Box, Names); GetFixupInstanceNames(Box, 'Gone', Names); Names.Sort; WriteLn(Names.CommaText);
  Known := Load('object Far: TBox object X: TBox end end');
  GlobalFixupReferences; RedirectFixupReferences(Box, 'Near', 'Far'); GlobalFixupReferences; RemoveFixupReferences(Box, 'Gone'); RemoveFixups(Box);
  Show(Box); Box.Free;
  Box := Load('object Far: TBox end', TBox.Create(nil)); WriteLn(Box.Name);
  UnregisterFindGlobalComponentProc(@Finder);
  Box.Free; FreeAndNil(Known); Names.Free;
end;

procedure Events;
var Stream: TStream; Reader: TReader; Writer: TWriter; Box: TBox;
begin
  Stream := Binary('object A: TBox Old = 4 Gone = (1 <item X = [a] end> {00}) Deep.Path = 1.5 Never = 2 Short = ''s'' OnUse = Ignored Peer = B ' +
    'object B: TCrate OnUse = Used end object C: TNothing X = 1 object D: TBox end end inherited E: TBox end end');
  Reader := TReader.Create(Stream, 16);
  Reader.OnError := @Hooks.Error; Reader.OnPropertyNotFound := @Hooks.NoProperty; Reader.OnFindMethod := @Hooks.Method;
  Reader.OnSetMethodProperty := @Hooks.SetMethod; Reader.OnSetName := @Hooks.Naming; Reader.OnReferenceName := @Hooks.Reference;
  Reader.OnAncestorNotFound := @Hooks.NoAncestor; Reader.OnCreateComponent := @Hooks.Creating;
  Reader.OnFindComponentClass := @Hooks.Kind; Reader.OnReadStringProperty := @Hooks.Text;
  Box := TBox(Reader.ReadRootComponent(nil));
  Reader.Free; Stream.Size := 0;
  Writer := TWriter.Create(Stream, 16);
  Writer.OnWriteMethodProperty := @Hooks.WriteMethod; Writer.OnWriteStringProperty := @Hooks.Text; Writer.OnFindAncestor := @Hooks.Ancestor;
  Writer.WriteRootComponent(Box); Writer.WriteListEnd; Writer.FlushBuffer; Writer.Free;
  Stream.Position := 0;
  Reader := TReader.Create(Stream, 16); Box.Free; Box := TBox.Create(nil);
  Reader.ReadComponents(Box, Box, @Hooks.Arrived); Reader.Free;
  Print(Stream); Box.Free;
end;

procedure BareValues;
var Stream: TStringStream; Writer: TWriter; Reader: TReader; Raw: TRawReader; Plain: TRawWriter; C: Char; I: Integer;
begin
  Stream := TStringStream.Create(''); Writer := TWriter.Create(Stream, 8);
  with Writer do
  begin
    WriteSignature; WriteSingle(0.5); WriteDate(2); WriteCurrency(1.5); WriteChar('c'); WriteWideChar('w'); WriteSet(2, TypeInfo(TSide));
    WriteInteger(Int64(1) shl 33); WriteUnicodeString('u'); WriteIdent('Null'); Write(PChar('r')^, 1);
    WriteVariant(Null); WriteVariant(Unassigned); WriteVariant(2.5); WriteVariant(Int64(1) shl 33); WriteVariant(WideString('v')); Free;
  end;
  for C in Stream.DataString do Write(IntToHex(Ord(C), 2));
  Stream.Position := 0; Reader := TReader.Create(Stream, 8); Reader.ReadSignature;
  WriteLn(Reader.ReadSingle:4:1, Reader.ReadDate:4:1, Reader.ReadCurrency > 1, Reader.ReadChar, Ord(Reader.ReadWideChar),
    Reader.ReadSet(TypeInfo(TSide)), Reader.ReadInt64, Length(Reader.ReadWideString), Reader.ReadIdent);
  Reader.Read(C, 1); Write(C);
  for I := 1 to 5 do Write(' ', VarType(Reader.ReadVariant));
  try Reader.ReadValue except Failed end;
  Reader.Free; Stream.Size := 0;
  Plain := TRawWriter.Create(Stream, 8);
  Plain.WriteWord(1); Plain.WriteDWord(2); Plain.WriteQWord(3); Plain.WriteExtended(4.5); Plain.WriteStr('a'); Plain.WriteStr('');
  Plain.BeginProperty('P'); Plain.WriteInteger(9); Plain.WriteUInt64(High(QWord)); Plain.Free;
  Stream.Position := 0; Raw := TRawReader.Create(Stream, 8);
  Write(Raw.ReadWord, Raw.ReadDWord, Raw.ReadQWord, Raw.ReadExtended:4:1); Raw.SkipSetBody; Raw.SkipProperty; WriteLn(' ', Raw.NextValue);
  Raw.Free; Stream.Free;
end;

procedure Tokens;
var Stream: TStream; Parser: TParser;
begin
  Stream := TStringStream.Create('a.b 12 -3 $1F 1e3 2.5s ''x''#65 #300 <= z');
  Parser := TParser.Create(Stream);
  Write(Parser.TokenComponentIdent, ' ');
  while Parser.NextToken <> toEOF do
    case Parser.Token of
      toInteger: Write(Parser.TokenInt, ' ');
      toFloat: Write(Parser.TokenFloat:0:1, Ord(Parser.FloatType), ' ');
      toWString: Write(Ord(Parser.TokenWideString[1]), ':', Parser.SourceLine, ' ');
      toSymbol: try Parser.CheckTokenSymbol('y') except Failed end;
    else Write(Parser.TokenString, Parser.SourcePos, ' ');
    end;
  try Parser.CheckToken(toInteger) except Failed end;
  Parser.Free; Stream.Free;
end;

function FindOne(Module: TFPResourceHMODULE; Name, Kind: PChar): TFPResourceHandle;
begin
  Result := 0;
  if Kind <> RT_RCDATA then Exit;
  if PtrUInt(Name) = 7 then Result := 3
  else if PtrUInt(Name) > 65535 then Result := Ord(SameText(Name, 'TBase')) + 2 * Ord(SameText(Name, 'TDerived'));
end;
function LoadOne(Module: TFPResourceHMODULE; Handle: TFPResourceHandle): TFPResourceHGLOBAL; begin Result := Handle end;
function SizeOfOne(Module: TFPResourceHMODULE; Handle: TFPResourceHandle): LongWord; begin Result := Length(Resources[Handle]) end;
function LockOne(Data: TFPResourceHGLOBAL): Pointer; begin Result := Pointer(Resources[Data]) end;
function LeaveOne(Data: TFPResourceHGLOBAL): LongBool; begin Result := True end;
function Handler(Instance: TComponent; RootAncestor: TClass): Boolean; begin Write('handler ', RootAncestor.ClassName, ' '); Result := False end;

procedure FromResources;
var Manager: TResourceManager; Stream, Text: TStringStream; Module: TComponent; Name: string;
begin
  with Binary('object M: TBase Tag = 1 OnCreate = Told OnDestroy = Told Height = 5 object B: TBox end end') do begin Resources[1] := DataString; Free end;
  with Binary('inherited M: TDerived Tag = 2 inherited B: TBox Tag = 3 end end') do begin Resources[2] := DataString; Free end;
  Resources[3] := #4#0#0#0'data';
  GetResourceManager(Manager);
  Manager.FindResourceFunc := @FindOne; Manager.LoadResourceFunc := @LoadOne; Manager.SizeofResourceFunc := @SizeOfOne;
  Manager.LockResourceFunc := @LockOne; Manager.UnlockResourceFunc := @LeaveOne; Manager.FreeResourceFunc := @LeaveOne;
  SetResourceManager(Manager);
  with TResourceStream.CreateFromID(HInstance, 7, RT_RCDATA) do
  begin
    Position := 4; WriteLn(Size, ' ', ReadByte);
    try WriteByte(0) except Failed end;
    Free;
  end;
  try TResourceStream.Create(HInstance, 'None', RT_RCDATA) except Failed end;
  try TResourceStream.CreateFromID(HInstance, 8, RT_RCDATA) except Failed end;
  Module := TDerived.Create(nil); Show(Module);
  Name := GetTempDir + 'pinion-streaming-' + IntToStr(GetProcessID);
  WriteComponentResFile(Name, Module); Module.Free;
  Module := ReadComponentResFile(Name, TDerived.CreateNew(nil)); WriteLn(Module.Tag);
  Stream := TStringStream.Create(''); Text := TStringStream.Create('');
  Stream.LoadFromFile(Name); DeleteFile(Name); ObjectResourceToText(Stream, Text);
  Text.Position := 0; Name := Stream.DataString; Stream.Size := 0; ObjectTextToResource(Text, Stream);
  WriteLn(Copy(Name, 4, 8), Copy(Stream.DataString, 4, 8), Stream.Size, ' ', Length(Name));
  Text.Position := 0;
  try Text.ReadResHeader except Failed end;
  WriteLn(InitComponentRes('None', Module), ReadComponentRes('None', Module) = nil, ReadComponentResEx(0, 'None') = nil);
  Module.DestroyComponents; Write(InitComponentRes('TBase', Module));
  Module.DestroyComponents; WriteLn(ReadComponentRes('TBase', Module) = nil);
  Stream.Free; Text.Free; Module.Free;
  try TUnlisted.Create(nil) except Failed end;
  RegisterInitComponentHandler(TDerived, @Handler);
  try TDerived.Create(nil).Free except Failed end;
end;

procedure Registry;
begin
  RegisterClassAlias(TRow, 'TLine'); RegisterClasses([TBase, TDerived]); UnRegisterClasses([TDerived]);
  StartClassGroup(TBox); GroupDescendentsWith(TRow, TBox); UnRegisterModuleClasses(1);
  WriteLn(GetClass('tline') = TRow, GetClass('TBase') = nil, FindClass('TDataModule').ClassName,
    ActivateClassGroup(TBox) = nil, ClassGroupOf(TBox) = nil, ClassGroupOf(Known) = nil);
  try FindClass('TNone') except Failed end;
  try RegisterComponents('Page', [TBox]); RegisterNoIcon([TBox]); RegisterNonActiveX([TBox], axrComponentOnly) except Failed end;
end;

begin
  RegisterClass(TBox); RegisterIntegerConsts(TypeInfo(TLevel), @ToLevel, @OfLevel);
  Hooks := THooks.Create;
  Values; Inheritance; References; Events; BareValues; Tokens; FromResources; Registry;
  Hooks.Free;
end.
