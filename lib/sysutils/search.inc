{ Looking for files. }

type
  PSearch = ^TSearch;
  TSearch = record
    Directory, Mask: RawByteString;
    Wanted: LongInt;
    Reader: TDirectoryReader;
  end;

function TRawByteSearchRec.GetTimeStamp: TDateTime;
begin
  Result := FileDateToDateTime(Time);
end;

function TUnicodeSearchRec.GetTimeStamp: TDateTime;
begin
  Result := FileDateToDateTime(Time);
end;

{ False if the file has an attribute that is not wanted. A link stands for its target, unless
  links are wanted. }
function Describe(const Path: RawByteString; Wanted: LongInt;
  var Found: TRawByteSearchRec): Boolean;
var
  Status: TKernelStatus;
  Attributes: LongInt;
begin
  if not StatusOf(Path, Wanted and faSymLink = 0, Status) then
    Exit(False);
  Attributes := AttributesOf(Path, Status);
  Result := Attributes and not (Wanted or faArchive or faReadOnly) = 0;
  if not Result then
    Exit;
  Found.Name := ExtractFileName(Path);
  Found.Attr := Attributes;
  Found.Time := Status.Modified.Seconds;
  Found.Size := Status.Size;
  Found.Mode := Status.Mode;
end;

procedure EndSearch(var Handle: Pointer);
begin
  if Handle = nil then
    Exit;
  KernelClose(PSearch(Handle)^.Reader.Handle);
  Dispose(PSearch(Handle));
  Handle := nil;
end;

function FindFirst(const Path: RawByteString; Attr: LongInt; out Found: TRawByteSearchRec): LongInt;
var
  Search: PSearch;
begin
  Found := Default(TRawByteSearchRec);
  if LastDelimiter('*?', Path) = 0 then
    Exit(Ord(Describe(Path, Attr, Found)) - 1);
  Search := AllocMem(SizeOf(TSearch));
  Search^.Directory := ExtractFilePath(Path);
  Search^.Mask := ExtractFileName(Path);
  Search^.Wanted := Attr;
  Search^.Reader.Handle := KernelOpen(PChar(Search^.Directory + '.'), OpenReadOnly
    or OpenCloseOnExec, 0);
  Found.FindHandle := Search;
  Result := FindNext(Found);
  if Result <> 0 then
    FindClose(Found);
end;

function FindNext(var Found: TRawByteSearchRec): LongInt;
var
  Search: PSearch;
  Entry: PKernelEntry;
begin
  Search := Found.FindHandle;
  if Search = nil then
    Exit(-1);
  repeat
    Entry := NextEntry(Search^.Reader);
    if Entry = nil then
      Exit(-1);
  until MatchesWildcards(Entry^.Name, PChar(Search^.Mask)) and Describe(Search^.Directory
    + StrPas(PChar(@Entry^.Name[0])), Search^.Wanted, Found);
  Result := 0;
end;

procedure FindClose(var Found: TRawByteSearchRec);
begin
  EndSearch(Found.FindHandle);
end;

procedure Widen(const Narrow: TRawByteSearchRec; var Found: TUnicodeSearchRec);
begin
  Found.Time := Narrow.Time;
  Found.Size := Narrow.Size;
  Found.Attr := Narrow.Attr;
  Found.Name := Narrow.Name;
  Found.FindHandle := Narrow.FindHandle;
  Found.Mode := Narrow.Mode;
end;

function FindFirst(const Path: UnicodeString; Attr: LongInt; out Found: TUnicodeSearchRec): LongInt;
var
  Narrow: TRawByteSearchRec;
begin
  Result := FindFirst(Narrowed(Path), Attr, Narrow);
  Widen(Narrow, Found);
end;

function FindNext(var Found: TUnicodeSearchRec): LongInt;
var
  Narrow: TRawByteSearchRec;
begin
  Narrow.FindHandle := Found.FindHandle;
  Result := FindNext(Narrow);
  if Result = 0 then
    Widen(Narrow, Found);
end;

procedure FindClose(var Found: TUnicodeSearchRec);
begin
  EndSearch(Found.FindHandle);
end;

function FileSearch(const Name, DirList: RawByteString; Options: TFileSearchOptions): RawByteString;
begin
  if (sfoImplicitCurrentDir in Options) and IsFile(Name) then
    Result := Name
  else if sfoStripQuotes in Options then
    Result := FoundIn(Name, StringReplace(DirList, '"', '', [rfReplaceAll]))
  else
    Result := FoundIn(Name, DirList);
end;

function FileSearch(const Name, DirList: RawByteString; ImplicitCurrentDir: Boolean): RawByteString;
begin
  if ImplicitCurrentDir then
    Exit(FileSearch(Name, DirList));
  Result := FileSearch(Name, DirList, []);
end;

function ExeSearch(const Name: RawByteString; const DirList: RawByteString): RawByteString;
begin
  if DirList <> '' then
    Exit(FileSearch(Name, DirList, []));
  Result := FileSearch(Name, GetEnvironmentVariable('PATH'), []);
end;

function ExpandFileNameCase(const FileName: RawByteString;
  out MatchFound: TFilenameCaseMatch): RawByteString;
var
  Directory, Name: RawByteString;
  Found: TRawByteSearchRec;
  DirectoryMatch: TFilenameCaseMatch = mkExactMatch;
begin
  MatchFound := mkNone;
  if FileName = '' then
    Exit('');
  Result := ExpandFileName(FileName);
  MatchFound := mkExactMatch;
  Directory := ExtractFilePath(Result);
  if FindFirst(Result, faAnyFile, Found) = 0 then
  begin
    FindClose(Found);
    Exit(Directory + Found.Name);
  end;
  Name := ExtractFileName(Result);
  if not DirectoryExists(Directory) and (LastDelimiter('*?', Directory) = 0) then
    Directory := IncludeTrailingPathDelimiter(ExpandFileNameCase(ExtractFileDir(Result),
      DirectoryMatch));
  Result := Directory + Name;
  if Name = '' then
  begin
    MatchFound := DirectoryMatch;
    Exit;
  end;
  MatchFound := mkNone;
  if FindFirst(Directory + AllFilesMask, faAnyFile, Found) = 0 then
    repeat
      if AnsiSameText(Found.Name, Name) and (MatchFound <> mkNone) then
        MatchFound := mkAmbiguous
      else if AnsiSameText(Found.Name, Name) then
      begin
        MatchFound := TFilenameCaseMatch(Larger(Ord(mkSingleMatch), Ord(DirectoryMatch)));
        Result := Directory + Found.Name;
      end;
    until FindNext(Found) <> 0;
  FindClose(Found);
end;

function FileSearch(const Name, DirList: UnicodeString; Options: TFileSearchOptions): UnicodeString;
begin
  Result := FileSearch(Narrowed(Name), Narrowed(DirList), Options);
end;

function FileSearch(const Name, DirList: UnicodeString; ImplicitCurrentDir: Boolean): UnicodeString;
begin
  Result := FileSearch(Narrowed(Name), Narrowed(DirList), ImplicitCurrentDir);
end;

function ExpandFileNameCase(const FileName: UnicodeString;
  out MatchFound: TFilenameCaseMatch): UnicodeString;
begin
  Result := ExpandFileNameCase(Narrowed(FileName), MatchFound);
end;

function ExeSearch(const Name: UnicodeString; const DirList: UnicodeString): UnicodeString;
begin
  Result := ExeSearch(Narrowed(Name), Narrowed(DirList));
end;
