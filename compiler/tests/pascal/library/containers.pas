// Contnrs, SyncObjs and fgl. The expected output is that of fpc's own units.
//~ no-oracle: fpc's base units do not include Contnrs and SyncObjs
program Containers;
{$mode objfpc}{$H+}
uses cthreads, SysUtils, Classes, Contnrs, SyncObjs, fgl;

type
  TNoisy = class
    destructor Destroy; override;
  end;
  TWords = specialize TFPGList<string>;
  TOwners = specialize TFPGObjectList<TNoisy>;
  TAges = specialize TFPGMap<string, Integer>;
  TOwnerMap = specialize TFPGMapObject<Integer, TNoisy>;

destructor TNoisy.Destroy; begin Write('freed ') end;

function ByLength(const A, B: string): Integer; begin Result := Length(A) - Length(B) end;

procedure Show(Item: string; const Key: string; var Proceed: Boolean); begin Write(Key, Item, ' ') end;

procedure Plain;
var
  Names: TFPHashList; Table: TFPStringHashTable; Queue: TQueue; Objects: TObjectList;
  Parts: TComponentList; Buckets: TBucketList; I: PtrUInt;
begin
  Names := TFPHashList.Create; Queue := TQueue.Create; Buckets := TBucketList.Create;
  Table := TFPStringHashTable.CreateWith(10, @RSHash);
  for I := 1 to 100 do
  begin
    Names.Add('n' + IntToStr(I), Pointer(I)); Queue.Push(Pointer(I));
    Buckets.Add(Pointer(I * 8), Pointer(I));
    if I mod 3 > 0 then Queue.Pop;
    Table['k' + IntToStr(I mod 7)] := IntToStr(I);
  end;
  Names.Delete(4); Names.Rename('n9', 'nine'); Names[0] := nil; Names.Pack;
  WriteLn(Names.Count, ' ', Names.FindIndexOf('nine'), Names.FindIndexOf('n5'), Names.NameOfIndex(3));
  WriteLn(Queue.Count, ' ', PtrUInt(Queue.Peek), ' ', PtrUInt(Buckets.Remove(Pointer(80))));
  Table.Delete('k3'); Table.Iterate(@Show);
  try Table.Add('k1', '') except on E: EDuplicate do WriteLn(Table.HashTableSize) end;
  Objects := TObjectList.Create; Parts := TComponentList.Create;
  Objects.Add(TObject.Create); Objects.Add(TNoisy.Create); Objects.Add(TNoisy.Create);
  Objects.Delete(Objects.FindInstanceOf(TNoisy, True, 0));
  Parts.Add(TComponent.Create(nil)); Parts.Add(TComponent.Create(nil)); Parts[0].Free;
  WriteLn(Objects.Count, Parts.Count);
  Names.Free; Table.Free; Queue.Free; Objects.Free; Parts.Free; Buckets.Free;
end;

procedure Typed;
var Words: TWords; Owners: TOwners; Ages: TAges; Map: TOwnerMap; I: Integer; Each: string;
begin
  Words := TWords.Create; Ages := TAges.Create;
  for I := 1 to 20 do Words.Insert(I div 3, IntToStr(I * I * 37 mod 211));
  Words.Move(0, 5); Words.Remove('37'); Words.Sort(@ByLength);
  for Each in Words do begin Write(Each, ' '); Ages[Each[1]] := Length(Each) end;
  Ages.Sorted := True; Ages.Add('0', 7); Ages.Remove('1');
  for I := 0 to Ages.Count - 1 do Write(Ages.Keys[I], '=', Ages.Data[I], ' ');
  WriteLn(Ages.TryGetData('x', I), Words.Extract(Words.Last));
  Owners := TOwners.Create; Map := TOwnerMap.Create;
  Owners.Add(TNoisy.Create); Owners.Add(TNoisy.Create); Map.Add(1, Owners.Extract(Owners[0]));
  Write('| '); Owners.Free; Write('| '); Map.Free; Words.Free; Ages.Free;
end;

var
  Event: TEvent; Section: TCriticalSection;
begin
  Plain; Typed;
  Event := TEvent.Create(nil, False, True, ''); Section := TCriticalSection.Create;
  WriteLn(Event.WaitFor(0), Event.WaitFor(1), Section.TryEnter);
  Section.Leave; Section.Free; Event.Free;
end.
