unit Shop.Orders;

interface

const
  Name = 'o';

implementation

end.
