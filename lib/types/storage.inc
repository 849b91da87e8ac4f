{ COM's structured storage. }

const
  STGTY_STORAGE = 1;
  STGTY_STREAM = 2;
  STGTY_LOCKBYTES = 3;
  STGTY_PROPERTY = 4;
  STREAM_SEEK_SET = 0;
  STREAM_SEEK_CUR = 1;
  STREAM_SEEK_END = 2;
  LOCK_WRITE = 1;
  LOCK_EXCLUSIVE = 2;
  LOCK_ONLYONCE = 4;
  STATFLAG_DEFAULT = 0;
  STATFLAG_NONAME = 1;
  STATFLAG_NOOPEN = 2;
  E_FAIL = HRESULT($80004005);
  E_INVALIDARG = HRESULT($80070057);
  STG_E_INVALIDFUNCTION = HRESULT($80030001);
  STG_E_FILENOTFOUND = HRESULT($80030002);
  STG_E_PATHNOTFOUND = HRESULT($80030003);
  STG_E_TOOMANYOPENFILES = HRESULT($80030004);
  STG_E_ACCESSDENIED = HRESULT($80030005);
  STG_E_INVALIDHANDLE = HRESULT($80030006);
  STG_E_INSUFFICIENTMEMORY = HRESULT($80030008);
  STG_E_INVALIDPOINTER = HRESULT($80030009);
  STG_E_NOMOREFILES = HRESULT($80030012);
  STG_E_DISKISWRITEPROTECTED = HRESULT($80030013);
  STG_E_SEEKERROR = HRESULT($80030019);
  STG_E_WRITEFAULT = HRESULT($8003001D);
  STG_E_READFAULT = HRESULT($8003001E);
  STG_E_SHAREVIOLATION = HRESULT($80030020);
  STG_E_LOCKVIOLATION = HRESULT($80030021);
  STG_E_FILEALREADYEXISTS = HRESULT($80030050);
  STG_E_INVALIDPARAMETER = HRESULT($80030057);
  STG_E_MEDIUMFULL = HRESULT($80030070);
  STG_E_PROPSETMISMATCHED = HRESULT($800300F0);
  STG_E_ABNORMALAPIEXIT = HRESULT($800300FA);
  STG_E_INVALIDHEADER = HRESULT($800300FB);
  STG_E_INVALIDNAME = HRESULT($800300FC);
  STG_E_UNKNOWN = HRESULT($800300FD);
  STG_E_UNIMPLEMENTEDFUNCTION = HRESULT($800300FE);
  STG_E_INVALIDFLAG = HRESULT($800300FF);
  STG_E_INUSE = HRESULT($80030100);
  STG_E_NOTCURRENT = HRESULT($80030101);
  STG_E_REVERTED = HRESULT($80030102);
  STG_E_CANTSAVE = HRESULT($80030103);
  STG_E_OLDFORMAT = HRESULT($80030104);
  STG_E_OLDDLL = HRESULT($80030105);
  STG_E_SHAREREQUIRED = HRESULT($80030106);
  STG_E_EXTANTMARSHALLINGS = HRESULT($80030108);
  STG_E_DOCFILECORRUPT = HRESULT($80030109);
  STG_E_BADBASEADDRESS = HRESULT($80030110);
  STG_E_INCOMPLETE = HRESULT($80030201);
  STG_E_TERMINATED = HRESULT($80030202);
  STG_S_CONVERTED = $00030200;
  STG_S_BLOCK = $00030201;
  STG_S_RETRYNOW = $00030202;
  STG_S_MONITORING = $00030203;

type
  TOleChar = WideChar;
  POleStr = PWideChar;
  PPOleStr = ^POleStr;
  TCLSID = TGuid;
  PCLSID = PGuid;

  _FILETIME = packed record
    dwLowDateTime, dwHighDateTime: DWORD;
  end;
  TFileTime = _FILETIME;
  FILETIME = TFileTime;
  PFileTime = ^TFileTime;

  tagSTATSTG = record
    pwcsName: POleStr;
    dwType: DWORD;
    cbSize: LargeUInt;
    mtime, ctime, atime: TFileTime;
    grfMode, grfLocksSupported: DWORD;
    clsid: TCLSID;
    grfStateBits, reserved: DWORD;
  end;
  TStatStg = tagSTATSTG;
  STATSTG = TStatStg;
  PStatStg = ^TStatStg;

  IClassFactory = interface(IUnknown)
    ['{00000001-0000-0000-C000-000000000046}']
    function CreateInstance(const Outer: IUnknown; const IID: TGuid; out Obj): HRESULT; stdcall;
    function LockServer(Lock: LongBool): HRESULT; stdcall;
  end;

  ISequentialStream = interface(IUnknown)
    ['{0C733A30-2A1C-11CE-ADE5-00AA0044773D}']
    function Read(Buffer: Pointer; Count: DWORD; Done: PDWord): HRESULT; stdcall;
    function Write(Buffer: Pointer; Count: DWORD; Done: PDWord): HRESULT; stdcall;
  end;

  IStream = interface(ISequentialStream)
    ['{0000000C-0000-0000-C000-000000000046}']
    function Seek(Offset: LargeInt; Origin: DWORD; out Position: LargeUInt): HRESULT; stdcall;
    function SetSize(NewSize: LargeUInt): HRESULT; stdcall;
    function CopyTo(Stream: IStream; Count: LargeUInt;
      out CountRead, CountWritten: LargeUInt): HRESULT; stdcall;
    function Commit(Flags: DWORD): HRESULT; stdcall;
    function Revert: HRESULT; stdcall;
    function LockRegion(Offset, Count: LargeUInt; LockType: DWORD): HRESULT; stdcall;
    function UnlockRegion(Offset, Count: LargeUInt; LockType: DWORD): HRESULT; stdcall;
    function Stat(out Status: TStatStg; Flags: DWORD): HRESULT; stdcall;
    function Clone(out Stream: IStream): HRESULT; stdcall;
  end;
