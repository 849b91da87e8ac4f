unit Early;

interface

const
  First = 1;

implementation

end.
