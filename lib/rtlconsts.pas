{ The messages of Classes and of the container units. }
unit RtlConsts;

{$mode objfpc}{$H+}

interface

resourcestring
  SAncestorNotFound = 'Ancestor class for "%s" not found.';
  SArgumentOutOfRange = 'Argument out of range';
  SAssignError = 'Cannot assign a %s to a %s.';
  SBitsIndexError = 'Bits index out of range.';
  SCannotCreateDir = 'Cannot create directory';
  SCharExpected = '"%s" expected';
  SCheckSynchronizeError = 'CheckSynchronize called from non-main thread "$%x"';
  SClassNotFound = 'Class "%s" not found';
  SDuplicateClass = 'A class named "%s" already exists';
  SDuplicateItem = 'Duplicates not allowed in this list ($0%x)';
  SDuplicateName = 'Duplicate name: A component named "%s" already exists';
  SDuplicateString = 'String list does not allow duplicates';
  SEmptyStreamIllegalReader = 'Illegal Nil stream for TReader constructor';
  SEmptyStreamIllegalWriter = 'Illegal Nil stream for TWriter constructor';
  SErrFindNeedsSortedList = 'Cannot use find on unsorted list';
  SErrIndexTooLarge = 'Bit index exceeds array limit: %d';
  SErrInvalidBitIndex = 'Invalid bit index : %d';
  SErrInvalidPropertyType = 'Invalid property type from streamed property: %d';
  SErrNoStreaming = 'Failed to initialize component class "%s": No streaming method available.';
  SErrNotObserver = '"%s" is not an observer';
  SErrOutOfMemory = 'Out of memory';
  SFCreateError = 'Unable to create file "%s"';
  SFCreateErrorEx = 'Unable to create file "%s": %s';
  SFOpenError = 'Unable to open file "%s"';
  SFOpenErrorEx = 'Unable to open file "%s": %s';
  SIdentifierExpected = 'Identifier expected';
  SIndexOutOfRange = 'Grid index out of range';
  SIniFileWriteError = 'Unable to write to "%s"';
  SInvalidBinary = 'Invalid binary value';
  SInvalidDateTime = '"%s" is not a valid date and time';
  SInvalidFileName = '"%s" is not a valid file name.';
  SInvalidImage = 'Invalid stream format';
  SInvalidInteger = '"%s" is not a valid integer value';
  SInvalidMask = '"%s" is not a valid mask at (%d)';
  SInvalidName = '"%s" is not a valid component name';
  SInvalidNumber = 'Invalid numerical value';
  SInvalidProperty = 'Invalid property value';
  SInvalidPropertyPath = 'Invalid property path';
  SInvalidPropertyType = 'Property type (%s) is not valid';
  SInvalidPropertyValue = 'Invalid value for property';
  SInvalidString = 'Invalid string constant';
  SItemNotFound = 'Item not found ($0%x)';
  SLineTooLong = 'Line too long';
  SListCapacityError = 'List capacity (%d) exceeded.';
  SListCountError = 'List count (%d) out of bounds.';
  SListIndexError = 'List index (%d) out of bounds';
  SListItemSizeError = 'Incompatible item size in source list';
  SMapKeyError = 'Map key (address $%x) does not exist';
  SMemoryStreamError = 'Out of memory while expanding memory stream';
  SNoComSupport = '"%s" has not been registered as a COM class';
  SNumberExpected = 'Number expected';
  SOutOfResources = 'Out of system resources';
  SParamIsNil = 'Parameter %s cannot be nil';
  SParExpected = 'Wrong token type: %s expected';
  SParInvalidFloat = 'Invalid floating point number: %s';
  SParInvalidInteger = 'Invalid integer number: %s';
  SParLocInfo = ' (at %d,%d, stream offset %.8x)';
  SParseError = '%s on line %d';
  SParUnterminatedBinValue = 'Unterminated byte value';
  SParUnterminatedString = 'Unterminated string';
  SParWrongTokenSymbol = 'Wrong token symbol: %s expected but %s found';
  SParWrongTokenType = 'Wrong token type: %s expected but %s found';
  SPropertyException = 'Error reading %s%s%s: %s';
  SReadError = 'Stream read error';
  SReadOnlyProperty = 'Property is read-only';
  SRegCreateFailed = 'Failed to create key %s';
  SRegisterError = 'Invalid component registration';
  SResNotFound = 'Resource "%s" not found';
  SSeekNotImplemented = '%s.Seek not implemented';
  SSortedListError = 'Operation not allowed on sorted list';
  SStreamInvalidSeek = 'Invalid stream operation %s.Seek';
  SStreamNoReading = 'Reading from %s is not supported';
  SStreamNoWriting = 'Writing to %s is not supported';
  SStreamSetSize = 'Error setting stream size';
  SStringExpected = 'String expected';
  SSymbolExpected = '%s expected';
  SThreadCreateError = 'Thread creation error: %s';
  SThreadError = 'Thread Error: %s (%d)';
  SThreadExternal = 'Thread was created from extern';
  SUnknownProperty = 'Unknown property: "%s"';
  SUnknownPropertyType = 'Unknown property type %d';
  SUnsupportedPropertyVariantType = 'Unsupported property variant type %d';
  SWriteError = 'Stream write error';

implementation

end.
