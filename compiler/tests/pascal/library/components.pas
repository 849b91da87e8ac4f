// Components go to binary, to text and back, and threads report to the main one.
program Components;
{$mode objfpc}{$H+}
uses cthreads, SysUtils, Classes;

type
  TColour = (Red, Green, Blue);
  TColours = set of TColour;

  TEntry = class(TCollectionItem)
  private
    FCaption: string;
  published
    property Caption: string read FCaption write FCaption;
  end;

  TPart = class(TComponent)
  private
    FColour: TColour; FColours: TColours; FBig: Int64; FWide: UnicodeString; FOn: Boolean;
    FLines: TStrings; FEntries: TCollection; FPeer: TComponent; FOnUse: TNotifyEvent;
    procedure SetLines(Value: TStrings);
  protected
    procedure Loaded; override;
  public
    constructor Create(AOwner: TComponent); override;
    destructor Destroy; override;
  published
    property Colour: TColour read FColour write FColour default Red;
    property Colours: TColours read FColours write FColours;
    property Big: Int64 read FBig write FBig;
    property Wide: UnicodeString read FWide write FWide;
    property Enabled: Boolean read FOn write FOn;
    property Lines: TStrings read FLines write SetLines;
    property Entries: TCollection read FEntries write FEntries;
    property Peer: TComponent read FPeer write FPeer;
    property OnUse: TNotifyEvent read FOnUse write FOnUse;
  end;

  TBoard = class(TDataModule)
    First: TPart;
    procedure Used(Sender: TObject);
  end;

  TWorker = class(TThread)
    procedure Report;
    procedure Execute; override;
  end;

constructor TPart.Create(AOwner: TComponent);
begin
  inherited;
  FLines := TStringList.Create;
  FEntries := TOwnedCollection.Create(Self, TEntry);
end;

destructor TPart.Destroy; begin FLines.Free; FEntries.Free; inherited end;
procedure TPart.SetLines(Value: TStrings); begin FLines.Assign(Value) end;
procedure TPart.Loaded; begin inherited; WriteLn('loaded ', Name, ' ', Peer <> nil) end;
procedure TBoard.Used(Sender: TObject); begin WriteLn('used by ', Sender.ClassName) end;
procedure TWorker.Report; begin WriteLn('in main: ', GetCurrentThreadId = MainThreadID) end;

procedure TWorker.Execute;
begin
  Synchronize(@Report);
  ReturnValue := 5;
  raise Exception.Create('fatal');
end;

function AsText(Board, Ancestor: TComponent): string;
var Binary, Text: TStringStream;
begin
  Binary := TStringStream.Create(''); Text := TStringStream.Create('');
  Binary.WriteDescendent(Board, Ancestor);
  WriteLn(Binary.Size, ' bytes');
  Binary.Position := 0;
  ObjectBinaryToText(Binary, Text);
  Result := Text.DataString;
  Binary.Free; Text.Free;
end;

function FromText(const Source: string): TBoard;
var Binary, Text: TStringStream;
begin
  Binary := TStringStream.Create(''); Text := TStringStream.Create(Source);
  Result := TBoard.CreateNew(nil);
  try
    ObjectTextToBinary(Text, Binary);
    Binary.Position := 0;
    Binary.ReadComponent(Result);
  except
    on E: Exception do WriteLn(E.ClassName, ': ', E.Message);
  end;
  Binary.Free; Text.Free;
end;

procedure Reals;
var Stream: TMemoryStream; Writer: TWriter; Reader: TReader; Value: Double; I: Integer;
const Values: array[0..3] of Double = (0, -1.5, 1e300, 5e-324);
begin
  Stream := TMemoryStream.Create;
  Writer := TWriter.Create(Stream, 64);
  for Value in Values do Writer.WriteFloat(Value);
  Writer.Free;
  for I := 0 to Stream.Size - 1 do Write(IntToHex(PByte(Stream.Memory)[I], 2));
  Stream.Position := 0;
  Reader := TReader.Create(Stream, 64);
  for Value in Values do Write(' ', Reader.ReadFloat = Value);
  WriteLn;
  Reader.Free; Stream.Free;
end;

var
  Board, Twin: TBoard; Second: TPart; Source: string; Worker: TWorker;
begin
  Board := TBoard.CreateNew(nil);
  Board.Name := 'Board';
  TPart.Create(Board).Name := 'First';
  Second := TPart.Create(Board);
  Second.Name := 'Second';
  with Board.First do
  begin
    Colour := Blue; Colours := [Red, Blue]; Big := 1 shl 40; Wide := 'x'#$263A; Tag := -300;
    Lines.Text := 'it''s'#10#9'tab'; Peer := Second; OnUse := @Board.Used;
    TEntry(Entries.Add).Caption := 'one'; Entries.Add;
    WriteLn(Entries.Items[1].GetNamePath);
  end;
  Second.Peer := Board;
  Source := AsText(Board, nil);
  Write(Source);
  Twin := FromText(Source);
  WriteLn(AsText(Twin, nil) = Source, ' ', Twin.First.Peer.Name);
  Twin.First.OnUse(Twin);
  Twin.First.Enabled := True;
  Write(AsText(Twin, Board));
  try Second.Name := 'first' except on E: EComponentError do WriteLn(E.Message) end;
  Twin.Free; Board.Free;
  FromText('object B: TBoard Nothing = 1 end').Free;
  FromText('object B: TBoard object C: TMissing end end').Free;
  FromText('object B: TBoard'#10'Tag 1 end').Free;
  Reals;

  Worker := TWorker.Create(True);
  Worker.Start;
  WriteLn(Worker.WaitFor, ' ', Exception(Worker.FatalException).Message);
  Worker.Free;
  TWorker.Create(True).Free;
end.
