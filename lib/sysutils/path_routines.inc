{ The interface of paths.inc. }

function IsPathDelimiter(const Path: TPath; Index: Integer): Boolean; overload;
function ExtractFilePath(const FileName: TPath): TPath; overload;
function ExtractFileName(const FileName: TPath): TPath; overload;
function ExtractFileExt(const FileName: TPath): TPath; overload;
function ChangeFileExt(const FileName, Extension: TPath): TPath; overload;
function ExtractFileDir(const FileName: TPath): TPath; overload;
{ The server and share of a name that starts with two separators. }
function ExtractFileDrive(const FileName: TPath): TPath; overload;
function ExtractShortPathName(const FileName: TPath): TPath; overload;
function IncludeTrailingPathDelimiter(const Path: TPath): TPath; overload;
function ExcludeTrailingPathDelimiter(const Path: TPath): TPath; overload;
function IncludeTrailingBackslash(const Path: TPath): TPath; overload;
function ExcludeTrailingBackslash(const Path: TPath): TPath; overload;
function IncludeLeadingPathDelimiter(const Path: TPath): TPath; overload;
function ExcludeLeadingPathDelimiter(const Path: TPath): TPath; overload;
function ConcatPaths(const Paths: array of TPath): TPath; overload;
procedure DoDirSeparators(var FileName: TPath); overload;
function SetDirSeparators(const FileName: TPath): TPath; overload;
{ Ends each part of DirName with a zero, and lists those that follow a separator. }
function GetDirs(var DirName: TPath; var Dirs: array of PPathChar): LongInt; overload;
function ExtractRelativePath(const BaseName, DestName: TPath): TPath; overload;
