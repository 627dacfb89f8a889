<odoo>
    <record id="forecast_list" model="ir.ui.view">
        <field name="model">shelfcast.forecast</field>
        <field name="arch" type="xml">
            <list create="0" edit="0" delete="0">
                <header>
                    <button name="action_plan_now" type="object" string="Plan now" class="btn-primary"
                            display="always" groups="purchase.group_purchase_user"/>
                </header>
                <field name="product_id"/>
                <field name="warehouse_id" width="170px"/>
                <field name="on_hand"/>
                <field name="uom_id" optional="show" groups="uom.group_uom"/>
                <field name="cover"/>
                <field name="runs_out" width="100px"/>
                <field name="risk" widget="percentage" digits="[3, 0]" decoration-bf="1"
                       decoration-danger="risk &gt;= 0.5" decoration-warning="risk &gt;= 0.1 and risk &lt; 0.5"/>
                <field name="risk_days" optional="hide"/>
                <field name="hold" optional="show"/>
                <field name="read_at" optional="show"/>
            </list>
        </field>
    </record>

    <record id="forecast_form" model="ir.ui.view">
        <field name="model">shelfcast.forecast</field>
        <field name="arch" type="xml">
            <form create="0" edit="0" delete="0">
                <sheet>
                    <h1><field name="product_id"/></h1>
                    <field name="card" class="w-100"/>
                </sheet>
            </form>
        </field>
    </record>

    <record id="forecast_search" model="ir.ui.view">
        <field name="model">shelfcast.forecast</field>
        <field name="arch" type="xml">
            <search>
                <field name="product_id"/>
                <field name="warehouse_id"/>
                <filter name="at_risk" string="Risk of 10% or more" domain="[('risk', '&gt;=', 0.1)]"/>
                <filter name="by_warehouse" string="Warehouse" context="{'group_by': 'warehouse_id'}"/>
            </search>
        </field>
    </record>

    <record id="at_risk" model="ir.actions.act_window">
        <field name="name">At Risk</field>
        <field name="path">at-risk</field>
        <field name="res_model">shelfcast.forecast</field>
        <field name="view_mode">list,form</field>
        <field name="context">{'search_default_at_risk': 1}</field>
        <field name="help" type="html">
            <p class="o_view_nocontent_smiling_face">Nothing is known to be at risk</p>
            <p>Plan now fetches the latest forecasts, and drafts what needs ordering.</p>
        </field>
    </record>
    <menuitem id="at_risk_menu" action="at_risk" parent="purchase.menu_purchase_root" sequence="2"/>

    <record id="product_form" model="ir.ui.view">
        <field name="model">product.template</field>
        <field name="inherit_id" ref="product.product_template_form_view"/>
        <field name="arch" type="xml">
            <page name="inventory" position="after">
                <page name="shelfcast" string="Forecast" invisible="not is_storable"
                      groups="purchase.group_purchase_user,stock.group_stock_user">
                    <field name="shelfcast_cards" class="w-100"/>
                    <p class="text-muted">
                        Leave a figure at 0 to go without it. With no service level and no costs, orders aim at 95%.
                    </p>
                    <group>
                        <group>
                            <field name="shelfcast_service_level" widget="percentage"/>
                            <field name="shelfcast_shelf_life_days"/>
                        </group>
                        <group>
                            <field name="shelfcast_holding_cost"/>
                            <field name="shelfcast_shortage_cost"/>
                        </group>
                    </group>
                </page>
            </page>
        </field>
    </record>
</odoo>
