{ Mathematical, statistical and financial functions. }
unit Math;

{$mode objfpc}{$H+}{$R-}{$Q-}{$inline on}{$macro on}

interface

uses
  SysUtils;

const
  MinSingle = 1.1754943508e-38;
  MaxSingle = 3.4028234664e+38;
  MinDouble = 2.2250738585072014e-308;
  MaxDouble = 1.7976931348623157e+308;
  MinExtended = MinDouble;
  MaxExtended = MaxDouble;
  MinFloat = MinDouble;
  MaxFloat = MaxDouble;
  MinComp = -9.223372036854775807e+18;
  MaxComp = 9.223372036854775807e+18;
  NaN = 0.0 / 0.0;
  Infinity = 1.0 / 0.0;
  NegInfinity = -1.0 / 0.0;

  LessThanValue = -1;
  EqualsValue = 0;
  GreaterThanValue = 1;
  NegativeValue = -1;
  ZeroValue = 0;
  PositiveValue = 1;

type
  Float = Extended;
{$pointermath on}
  PFloat = ^Float;
  PInteger = ObjPas.PInteger;
  TValueRelationship = -1..1;
  TValueSign = -1..1;
  TRoundToRange = -37..37;
  TPaymentTime = (ptEndOfPeriod, ptStartOfPeriod);
  TFPURoundingMode = System.TFPURoundingMode;
  TFPUPrecisionMode = System.TFPUPrecisionMode;
  TFPUException = System.TFPUException;
  TFPUExceptionMask = System.TFPUExceptionMask;
  EInvalidArgument = class(EMathError);

resourcestring
  SMathError = 'Math Error : %s';
  SInvalidArgument = 'Invalid argument';

{$I math/routines.inc}

{$define TSample := Single}{$define PSample := PSingle}{$I math/statistics_routines.inc}
{$define TSample := Double}{$define PSample := PDouble}{$I math/statistics_routines.inc}
{$define TSample := Extended}{$define PSample := PExtended}{$I math/statistics_routines.inc}

implementation

{$I math/ordering.inc}
{$I math/functions.inc}
{$I math/finance.inc}
{$I math/control.inc}
{$I math/integer_statistics.inc}

{$define TSample := Single}{$define PSample := PSingle}{$I math/statistics.inc}
{$define TSample := Double}{$define PSample := PDouble}{$I math/statistics.inc}
{$define TSample := Extended}{$define PSample := PExtended}{$I math/statistics.inc}

end.
